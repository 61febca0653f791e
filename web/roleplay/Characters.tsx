import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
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
    <section className="stack" aria-label={t`Characters`}>
      {!model.chats && (
        <p className="problem">{t`This is a base model, which cannot play a character. Click its name above to switch to a chat model.`}</p>
      )}
      {all.length >= SEARCH_FROM && (
        <input
          type="search"
          aria-label={t`Search the characters`}
          placeholder={t`Search`}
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
                      <Trans>
                        <b>{count(cost.permanent)}</b>{" "}
                        <Term
                          means={t`Tokens that are in every book, however long the chat gets. They leave that much less room for the chat.`}
                        >
                          permanent
                        </Term>{" "}
                        and <b>{count(cost.temporary)}</b>{" "}
                        <Term means={t`The greeting and the example dialogue, which drop out when the book is full.`}>
                          temporary
                        </Term>{" "}
                        tokens
                      </Trans>
                      {entries > 0 && t`; ${plural(entries, "piece")} of lore`}
                    </p>
                  )}
                  <div className="row">
                    <button
                      className="main"
                      aria-label={t`New chat with ${name}`}
                      disabled={!model.chats}
                      onClick={() => void actions.clear().then((cleared) => cleared && play(character, 0))}
                    >{t`New chat`}</button>
                    {last && id !== played && (
                      <button
                        disabled={!model.chats}
                        onClick={() => play(character, -1)}
                      >{t`Use in the open chat`}</button>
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
