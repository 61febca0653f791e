// What a link has brought. Nothing is downloaded, asked or replaced until the user says so.
import { useMutation, useMutationState } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { api } from "../api/client";
import { lessonApi } from "../api/lessons";
import { modelsApi } from "../api/models";
import { siteApi } from "../api/site";
import { cache, fetchNow } from "../api/transport";
import { endLesson, startLesson, useLesson } from "../lessons/player";
import * as actions from "../state/actions";
import { parseAddress, renumbered } from "../state/address";
import { contentsOf, type Invitation, type Question } from "../state/links";
import { switchModel } from "../state/loadModel";
import { goTo, openAddress, useLooking } from "../state/looking";
import { writeLocation } from "../state/router";
import { modelOf, untilFeed, useFeed } from "../state/server";
import { changeSetup, setupWritten, untilSetupKnown } from "../state/setup";
import { dialTable } from "../state/tables";
import { useUsualModel } from "./useUsualModel";

export const useIsInvited = (): boolean =>
  useLooking(({ invitation }) => invitation !== undefined && !("problem" in invitation));

const dismiss = (): void => {
  useLooking.setState({ invitation: undefined });
  writeLocation(useLooking.getState(), true);
};

async function haveModel(): Promise<void> {
  const { state } = await modelsApi.status();
  const before = useFeed.getState().status;
  const loads = state === "off" || state === "failed";
  if (loads) await siteApi.loadUsualModel();
  const { status } = await untilFeed(
    ({ status }) => status.state === "ready" || (status.state === "failed" && !(loads && status === before)),
  );
  if (status.state === "ready") await untilSetupKnown();
}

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
}: Question): Promise<void> {
  if (useLesson.getState().playing) await endLesson();
  if (model) await switchModel(model);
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
  for (const request of requests) {
    const { id } = await api.ask({ ...request, use_setup: true });
    ids.push(id);
    await untilFeed(({ answers }) => answers.get(id)?.ending);
  }
  if (open) openAddress(renumbered(parseAddress(open), (number) => ids[number - 1] ?? 0));
}

async function play(file: string, title: string): Promise<void> {
  const rival = (await fetchNow(lessonApi.list())).lessons.find((lesson) => lesson.title === title);
  const isSame =
    rival && JSON.stringify(await fetchNow(lessonApi.file(rival.name))) === JSON.stringify(JSON.parse(file));
  if (rival && !isSame && !confirm(`You have another lesson called “${title}”. Replace it?`)) return;
  const { name } = isSame ? rival : await lessonApi.add(new Blob([file]));
  const lesson = (await fetchNow(lessonApi.list())).lessons.find((lesson) => lesson.name === name);
  dismiss();
  if (lesson) startLesson(lesson);
}

async function accept(invitation: Exclude<Invitation, { problem: string }>): Promise<void> {
  await haveModel();
  // Why the model did not come is said where it loads, and the link's offer stays.
  if (!modelOf(useFeed.getState()) || useLooking.getState().invitation !== invitation) return;
  await ("lesson" in invitation ? play(invitation.lesson, invitation.title) : ask(invitation));
}

function Brought({ invitation }: { invitation: Invitation }): ReactNode {
  if ("problem" in invitation) return invitation.problem;
  if ("lesson" in invitation)
    return (
      <>
        This link brings the lesson <q dir="auto">{invitation.title}</q>.
      </>
    );
  return (
    <>
      This link asks <q dir="auto">{invitation.ask}</q>{" "}
      <span className="quiet">{contentsOf(invitation).slice(1).join(" · ")}</span>
    </>
  );
}

const ACCEPTING = "accept an invitation";

export function Invited(): ReactNode {
  const invitation = useLooking((looking) => looking.invitation);
  // The page is drawn anew when the model comes, so the work is followed in the cache and not in this component.
  const { mutate } = useMutation({ mutationKey: [ACCEPTING], mutationFn: accept, networkMode: "always" }, cache);
  const last = useMutationState({ filters: { mutationKey: [ACCEPTING] } }, cache).at(-1);
  const busy = last?.status === "pending";
  const error = last?.variables === invitation && last?.error?.message;
  const state = useFeed((feed) => feed.status.state);
  const { getIt } = useUsualModel();
  if (!invitation) return null;
  const idle = state === "off" || state === "failed";
  const [alone, afterModel] = "lesson" in invitation ? ["Start it", "start"] : ["Ask it in a new conversation", "ask"];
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
          {idle ? `${getIt} and ${afterModel}` : alone}
        </button>
      )}
      <button onClick={dismiss}>Not now</button>
    </p>
  );
}
