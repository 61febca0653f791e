import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { roleplayApi } from "../api/roleplay";
import { Problem } from "../shared/Problem";
import { useCollection } from "../state/lists";
import { setPersona, usePreparedBook, usePreparedPlay } from "./usePlay";

/** Who the user is in the story. */
export function Persona(): ReactNode {
  const collection = useCollection();
  const book = usePreparedBook();
  const play = usePreparedPlay();
  // The server puts "User" in the place of no name, which must not land in the box while it is being typed in.
  const [typed, setTyped] = useState<string>();
  const { text } = book.parts.persona;
  const saved = new Map(Object.entries(collection.reply?.personas ?? {}));
  return (
    <section className="card" aria-label={t`Your persona`}>
      <h3>{t`You`}</h3>
      <input
        aria-label={t`Your name`}
        placeholder={t`Your name`}
        dir="auto"
        value={typed ?? play.user}
        onChange={({ target: { value } }) => {
          setTyped(value);
          setPersona(value, text);
        }}
        onBlur={() => setTyped(undefined)}
      />
      <textarea
        aria-label={t`Who you are in the story`}
        placeholder={t`Who you are in the story`}
        dir="auto"
        rows={2}
        value={text}
        onChange={(event) => setPersona(play.user, event.target.value)}
      />
      <div className="row">
        {[...saved].map(([name, about]) => (
          <button key={name} aria-pressed={name === play.user} onClick={() => setPersona(name, about)}>
            {name}
          </button>
        ))}
        {saved.get(play.user) === text ? (
          <button
            className="bare link small"
            onClick={() => void collection.attempt(roleplayApi.deletePersona(play.user))}
          >{t`Delete this persona`}</button>
        ) : (
          <button
            className="bare link small"
            disabled={!play.user.trim()}
            onClick={() => void collection.attempt(roleplayApi.savePersona(play.user, text))}
          >{t`Save this persona`}</button>
        )}
      </div>
      <Problem>{collection.error}</Problem>
    </section>
  );
}
