import type { ReactNode } from "react";

import { roleplayApi } from "../api/roleplay";
import { useCollection } from "../state/lists";
import { useSetup } from "../state/setup";
import { setPersona, usePlay } from "./usePlay";

/** Who the user is in the story. */
export function Persona(): ReactNode {
  const collection = useCollection();
  const book = useSetup((setup) => setup.book);
  const play = usePlay();
  const { text } = book.parts.persona;
  const saved = new Map(Object.entries(collection.reply?.personas ?? {}));
  return (
    <section className="card" aria-label="Your persona">
      <h3>You</h3>
      <input
        aria-label="Your name"
        placeholder="Your name"
        dir="auto"
        value={play.user}
        onChange={(event) => setPersona(event.target.value, text)}
      />
      <textarea
        aria-label="Who you are in the story"
        placeholder="Who you are in the story"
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
          >
            Delete this persona
          </button>
        ) : (
          <button
            className="bare link small"
            disabled={!play.user.trim()}
            onClick={() => void collection.attempt(roleplayApi.savePersona(play.user, text))}
          >
            Save this persona
          </button>
        )}
      </div>
    </section>
  );
}
