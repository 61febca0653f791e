import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { WholeField } from "../dials/NumberField";
import { count } from "../shared/format";
import { Term } from "../shared/Term";
import * as actions from "../state/actions";
import { useCollection } from "../state/lists";
import { useSetup } from "../state/setup";
import { bookTable } from "../state/tables";
import { FileMenu } from "./FileMenu";
import { changePlay, switchLorebook, takePreset, usePreparedPlay } from "./usePlay";

function LoreSettings(): ReactNode {
  const play = usePreparedPlay();
  return (
    <details>
      <summary className="small">{t`How lore is chosen`}</summary>{" "}
      <div className="row small">
        <Term
          means={t`The most tokens that fired lore may take. Unless set, it is a quarter of the context, or less if the lorebooks ask for less.`}
        >{t`Budget`}</Term>
        <WholeField
          label={t`Lore budget`}
          placeholder={t`auto`}
          value={play.lore_budget}
          min={0}
          max={bookTable().context.max}
          onChange={(lore_budget) => changePlay({ lore_budget })}
        />
        <Term
          means={t`How many of the last messages are searched for keys, unless an entry says otherwise.`}
        >{t`Messages`}</Term>
        <WholeField
          label={t`Messages to search`}
          value={play.scan_depth}
          min={0}
          max={1000}
          onChange={(depth) => changePlay({ scan_depth: depth ?? bookTable().play.scan_depth })}
        />
        <label className="row">
          <input
            type="checkbox"
            checked={play.whole_words}
            onChange={(event) => changePlay({ whole_words: event.target.checked })}
          />
          {t`Whole words`}
        </label>
      </div>
    </details>
  );
}

export function Lorebooks(): ReactNode {
  const all = useCollection().reply?.files ?? [];
  const play = usePreparedPlay();
  const files = all.filter((file) => file.kind === "lorebook");
  const missing = useSetup((setup) => setup.missing_files).filter(({ id }) => play.lorebooks.includes(id));
  // A card may bring lore of its own, to which the settings also apply.
  const hasLore =
    files.length > 0 || all.some((file) => file.id === play.character && file.kind === "character" && file.entries > 0);
  return (
    <section className="card" aria-label={t`Lorebooks`}>
      <h3>{t`Lorebooks`}</h3>
      {files.length + missing.length === 0 && (
        <p className="small">{t`A lorebook adds facts to the book when their key words come up in the chat.`}</p>
      )}
      {missing.map(({ id, name }) => (
        <label key={id} className="row">
          <input type="checkbox" checked onChange={() => switchLorebook(id, false)} />
          <bdi>{name || id}</bdi> <span className="problem">{t`is no longer here`}</span>
        </label>
      ))}
      {files.map((file) => (
        <div key={file.id}>
          <label className="row">
            <input
              type="checkbox"
              checked={play.lorebooks.includes(file.id)}
              onChange={(event) => switchLorebook(file.id, event.target.checked)}
            />
            <bdi>{file.name}</bdi> <span className="small">{t`entries: ${count(file.entries)}`}</span>
          </label>
          <FileMenu file={file} />
        </div>
      ))}
      {hasLore && <LoreSettings />}
    </section>
  );
}

export function Presets(): ReactNode {
  const collection = useCollection();
  const play = usePreparedPlay();
  const files = collection.reply?.files.filter((file) => file.kind === "preset") ?? [];
  return (
    <section className="card" aria-label={t`Presets`}>
      <h3>{t`Presets`}</h3>
      {files.length === 0 && (
        <p className="small">{t`A SillyTavern preset sets the dials. One for chat completion also brings its prompts and their order.`}</p>
      )}
      {files.map((file) => (
        <div key={file.id}>
          <div className="row">
            <bdi>{file.name}</bdi>
            <button className="push" onClick={() => takePreset(file)}>{t`Use`}</button>
            {play.prompts === file.id && (
              <button onClick={() => changePlay({ prompts: null })}>{t`Drop its prompts`}</button>
            )}
          </div>
          <FileMenu file={file} />
        </div>
      ))}
    </section>
  );
}

export function Chats(): ReactNode {
  const files = useCollection().reply?.files.filter((file) => file.kind === "chat") ?? [];
  return (
    files.length > 0 && (
      <section className="card" aria-label={t`Imported chats`}>
        <h3>{t`Imported chats`}</h3>
        {files.map((file) => (
          <div key={file.id}>
            <div className="row">
              <bdi>{file.file_name}</bdi>
              <button className="push" onClick={() => void actions.open(file.conversation)}>{t`Open`}</button>
            </div>
            <FileMenu file={file} />
          </div>
        ))}
      </section>
    )
  );
}
