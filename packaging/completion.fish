# Fish completion for vida. The program says what to offer.

function __vida_offers
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l current (commandline --current-token --cut-at-cursor)
    $words[1] __complete $words[2..-1] "$current" 2>/dev/null
end

complete --command vida --no-files --arguments '(__vida_offers | tail -n +2)'
complete --command vida --force-files --condition 'test (__vida_offers)[1] = files'
