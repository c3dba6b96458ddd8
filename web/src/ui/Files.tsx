// Opening, saving and sharing.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { ask, embedded } from "../core";
import { download } from "../files";
import { writeLink } from "../link";
import { currentLink, openFiles, openText } from "../opening";
import type { TextFormat } from "../protocol";
import { complain, say, setup, status } from "../state";
import { tr } from "../texts";
import { picture } from "../views/board";

/** Chromium takes no longer address. */
const longestLink = 2 ** 21;

async function saveText(format: TextFormat): Promise<void> {
  const { bytes, extension, warnings } = await ask("write", { format });
  download(`vida${format === "scenario" ? "" : `-${status.value?.turn}`}.${extension}`, new Blob([bytes]));
  if (format === "scenario" && setup.value.edits.some(({ turn }) => turn !== "0")) {
    warnings.push(tr("You drew after turn 0, so the scenario starts from the board as it is now."));
  }
  if (warnings.length > 0) say(warnings.join("\n"));
}

async function savePicture(): Promise<void> {
  const png = await picture();
  if (png) download(`vida-${status.value?.turn}.png`, png);
}

function Share(): JSX.Element {
  const link = useSignal("");
  const make = async () => {
    const made = location.href.replace(/#.*/, "") + (await writeLink(currentLink()));
    if (made.length > longestLink) throw new Error(tr("This game is too large for a link. Share its file instead."));
    link.value = made;
    // Where the browser allows no copying, the link is there to be copied by hand.
    await navigator.clipboard?.writeText(made).then(
      () => say(tr("The link is copied.")),
      () => undefined,
    );
  };
  return (
    <>
      <p>{tr("A link opens this game at this turn, with all that you drew.")}</p>
      <button type="button" onClick={() => make().catch(complain)}>
        {tr("Copy a link")}
      </button>
      {link.value && (
        <input
          readOnly
          aria-label={tr("The link")}
          value={link.value}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
    </>
  );
}

export function Files(): JSX.Element {
  const text = useSignal("");
  const savers: [string, () => Promise<void>][] = [
    [tr("A picture"), savePicture],
    [tr("The pattern"), () => saveText("pattern")],
    [tr("The cells and their genes"), () => saveText("cells")],
    [tr("The scenario"), () => saveText("scenario")],
  ];
  return (
    <>
      <h2>{tr("Open")}</h2>
      <p>{tr("A pattern, a list of cells or a scenario. You can also drop or paste one anywhere on the page.")}</p>
      <label class="button">
        {tr("Choose a file")}
        <input
          class="unseen"
          type="file"
          multiple
          onChange={async ({ currentTarget: input }) => {
            if (input.files?.length) await openFiles([...input.files]);
            input.value = "";
          }}
        />
      </label>
      <textarea
        aria-label={tr("Or type it here")}
        placeholder={tr("Or type it here")}
        rows={3}
        spellcheck={false}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
      <button type="button" disabled={!text.value.trim()} onClick={() => openText(text.value)}>
        {tr("Open the text")}
      </button>
      <h2>{tr("Save")}</h2>
      <div class="row">
        {savers.map(([label, save]) => (
          <button key={label} type="button" onClick={() => save().catch(complain)}>
            {label}
          </button>
        ))}
      </div>
      <h2>{tr("Share")}</h2>
      <Share />
      <details>
        <summary>{tr("Licences")}</summary>
        <pre lang="en">{JSON.parse(embedded("licences"))}</pre>
      </details>
    </>
  );
}
