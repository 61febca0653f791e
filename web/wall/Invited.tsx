// What a link has brought. Nothing is downloaded, asked or replaced until the user says so.
import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useMutation, useMutationState } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { api, type AskRequest } from "../api/client";
import { lessonApi } from "../api/lessons";

import { cache, fetchNow } from "../api/transport";
import { publicName } from "../findings/source";
import { asWritten } from "../language/sentences";
import { endLesson, startLesson, useLesson } from "../lessons/player";
import { shortName } from "../shared/format";
import * as actions from "../state/actions";
import { parseAddress, renumbered } from "../state/address";
import type { Invitation, Question } from "../state/links";
import { switchModel } from "../state/loadModel";
import { goTo, openAddress, useLooking } from "../state/looking";
import { writeLocation } from "../state/router";
import { modelOf, untilFeed, useFeed } from "../state/server";
import { changeSetup, setupWritten } from "../state/setup";
import { dialTable, useTables } from "../state/tables";
import { contentsOf } from "./linkInWords";

interface Props {
  /** On the site there may be no model yet. This says what getting one takes, and that gets it. */
  getIt?: string | undefined;
  haveModel?: () => Promise<void>;
}

export const useIsInvited = (): boolean =>
  useLooking(({ invitation }) => invitation !== undefined && !("problem" in invitation));

const dismiss = (): void => {
  useLooking.setState({ invitation: undefined });
  writeLocation(useLooking.getState(), true);
};

const isAnother = (name: string | undefined): name is string => {
  const now = modelOf(useFeed.getState());
  return Boolean(name) && name !== now?.source && name !== publicName(now?.name ?? "");
};

async function ask({
  ask: question,
  dials,
  seed,
  system,
  raw = false,
  thinking = false,
  model,
  after = [],
  open,
  answer,
}: Question): Promise<void> {
  if (useLesson.getState().playing) await endLesson();
  if (isAnother(model)) await switchModel(model);
  if (!(await actions.clear())) return;
  changeSetup({
    reset: true,
    dials: { ...dialTable().defaults, ...dials },
    raw,
    thinking,
    ...(system !== undefined && { system }),
  });
  await setupWritten();
  dismiss();
  goTo("chat");
  // The seed is this answer's alone, so that Ask again rolls new dice.
  const requests = [...after.map(([earlier, text]) => ({ question: earlier, text })), { question, seed: seed ?? null }];
  const ids: number[] = [];
  const written = async (request: AskRequest): Promise<number> => {
    const { id } = await api.ask({ ...request, use_setup: true });
    await untilFeed(({ answers }) => answers.get(id)?.ending);
    return id;
  };
  for (const request of requests) ids.push(await written(request));
  // On another machine a seed can give another answer. The stored one is then scored beside it.
  const last = useFeed.getState().answers.get(ids.at(-1) ?? 0);
  if (answer && last && last.ending?.text !== answer)
    ids[ids.length - 1] = await written({ beside: last.id, text: answer });
  if (open) openAddress(renumbered(parseAddress(open), (number) => ids[number - 1] ?? 0));
}

async function play(file: string, title: string): Promise<void> {
  const rival = (await fetchNow(lessonApi.list())).lessons.find((lesson) => lesson.title === title);
  const isSame =
    rival && JSON.stringify(await fetchNow(lessonApi.file(rival.name))) === JSON.stringify(JSON.parse(file));
  if (rival && !isSame && !confirm(t`You have another lesson called “${title}”. Replace it?`)) return;
  const { name } = isSame ? rival : await lessonApi.add(new Blob([file]));
  const lesson = (await fetchNow(lessonApi.list())).lessons.find((lesson) => lesson.name === name);
  dismiss();
  if (lesson) startLesson(lesson);
}

async function accept(
  invitation: Exclude<Invitation, { problem: string }>,
  haveModel: Props["haveModel"],
): Promise<void> {
  await haveModel?.();
  // Why the model did not come is said where it loads, and the link's offer stays.
  if (!modelOf(useFeed.getState()) || useLooking.getState().invitation !== invitation) return;
  await ("lesson" in invitation ? play(invitation.lesson, invitation.title) : ask(invitation));
}

function Brought({ invitation }: { invitation: Invitation }): ReactNode {
  const table = useTables()?.dials;
  if ("problem" in invitation) return invitation.problem;
  if ("lesson" in invitation)
    return (
      <Trans>
        This link brings the lesson <q dir="auto">{asWritten(invitation.title)}</q>.
      </Trans>
    );
  return (
    <>
      <Trans>
        This link asks <q dir="auto">{invitation.ask}</q>
      </Trans>{" "}
      <span className="quiet">{contentsOf(invitation, table).slice(1).join(" · ")}</span>
    </>
  );
}

const ACCEPTING = "accept an invitation";

export function Invited({ getIt = "", haveModel }: Props): ReactNode {
  const invitation = useLooking((looking) => looking.invitation);
  // The page is drawn anew when the model comes, so the work is followed in the cache and not in this component.
  const { mutate } = useMutation(
    {
      mutationKey: [ACCEPTING],
      mutationFn: (wanted: Parameters<typeof accept>[0]) => accept(wanted, haveModel),
      networkMode: "always",
    },
    cache,
  );
  const last = useMutationState({ filters: { mutationKey: [ACCEPTING] } }, cache).at(-1);
  const busy = last?.status === "pending";
  const error = last?.variables === invitation && last?.error?.message;
  const state = useFeed((feed) => feed.status.state);

  if (!invitation) return null;
  const idle = state === "off" || state === "failed";
  const other = "ask" in invitation && isAnother(invitation.model) ? shortName(invitation.model) : "";
  const [alone, afterModel] =
    "lesson" in invitation
      ? [t`Start it`, t`${getIt} and start`]
      : [other ? t`Fetch or switch to ${other}, and ask` : t`Ask it in a new conversation`, t`${getIt} and ask`];
  return (
    <p className="notice invited row" role="status">
      <span>
        <Brought invitation={invitation} /> {error && <b className="problem">{error}</b>}
      </span>
      {!("problem" in invitation) && (!idle || getIt) && (
        <button
          className="main"
          disabled={busy}
          onClick={() => void (cache.isMutating({ mutationKey: [ACCEPTING] }) || mutate(invitation))}
        >
          {idle ? afterModel : alone}
        </button>
      )}
      <button onClick={dismiss}>{t`Not now`}</button>
    </p>
  );
}
