import type { ReactNode } from "react";

import type { Character } from "../api/roleplay";
import { count, plural } from "../shared/format";
import { Term } from "../shared/Term";
import * as actions from "../state/actions";
import { useCollection, usePresets } from "../state/lists";
import { goTo } from "../state/looking";
import { useModel, useShown } from "../state/server";
import { useDetail } from "../state/useDetail";
import { FileMenu } from "./FileMenu";
import { Portrait } from "./Portrait";
import { playAs, usePlay } from "./usePlay";

const SEARCH_FROM = 7;

export function Characters(): ReactNode {
  const model = useModel();
  const collection = useCollection();
  const last = useShown();
  const played = usePlay().character;
  const [search, setSearch] = useDetail("search");
  const presets = usePresets();
  const play = (character: Character, greeting: number): void => {
    playAs(character, greeting, presets);
    goTo("chat");
  };
  const all = collection.reply?.files.filter((file) => file.kind === "character") ?? [];

  return (
    <section className="stack" aria-label="Characters">
      {!model.chats && (
        <p className="problem">
          This is a base model, which cannot play a character. Click its name above to switch to a chat model.
        </p>
      )}
      {all.length >= SEARCH_FROM && (
        <input
          type="search"
          aria-label="Search the characters"
          placeholder="Search"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      <ul className="characters">
        {all
          .filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))
          .map((character) => {
            const { id, name, about, cost, entries } = character;
            return (
              <li key={id} className="card character" aria-current={id === played}>
                <Portrait character={character} />
                <div>
                  <h3 dir="auto">{name}</h3>
                  <p className="about" dir="auto">
                    {about}
                  </p>
                  {cost && (
                    <p className="small cost">
                      <b>{count(cost.permanent)}</b>{" "}
                      <Term means="Tokens that are in every book, however long the chat gets. They leave that much less room for the chat.">
                        permanent
                      </Term>{" "}
                      and <b>{count(cost.temporary)}</b>{" "}
                      <Term means="The greeting and the example dialogue, which drop out when the book is full.">
                        temporary
                      </Term>{" "}
                      tokens
                      {entries > 0 && `; ${plural(entries, "piece")} of lore`}
                    </p>
                  )}
                  <div className="row">
                    <button
                      className="main"
                      aria-label={`New chat with ${name}`}
                      disabled={!model.chats}
                      onClick={() => void actions.clear().then((cleared) => cleared && play(character, 0))}
                    >
                      New chat
                    </button>
                    {last && id !== played && (
                      <button disabled={!model.chats} onClick={() => play(character, -1)}>
                        Use in the open chat
                      </button>
                    )}
                  </div>
                </div>
                <FileMenu file={character} />
              </li>
            );
          })}
      </ul>
    </section>
  );
}
