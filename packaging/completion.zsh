#compdef vida
# Zsh completion for vida. The program says what to offer.

local -a lines whole open
local line word found=1
lines=("${(@f)$(${~words[1]} __complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")

for line in "${(@)lines[2,-1]}"; do
  word=${line%%$'\t'*}
  if [[ $word == *= ]]; then
    open+=("$word")
  elif [[ $line == *$'\t'* ]]; then
    whole+=("$word:${line#*$'\t'}")
  else
    whole+=("$word")
  fi
done

_describe vida whole && found=0
compadd -S '' -a open && found=0
if [[ $lines[1] == files ]]; then
  compset -P '--[^=]#='
  _files && found=0
fi
return found
