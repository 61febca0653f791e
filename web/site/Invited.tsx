// What a link has brought. Nothing is downloaded, asked or replaced until the user says so.
import type { ReactNode } from "react";
import { create } from "zustand";

import { lessonApi } from "../api/lessons";
import { modelsApi } from "../api/models";
import type { Dials } from "../api/types";
import { startLesson } from "../lessons/player";
import { messageOf } from "../shared/messageOf";
import * as actions from "../state/actions";
import { goTo } from "../state/looking";
import { poll } from "../state/poll";
import { dialTable, modelOf, useFeed } from "../state/server";
import { changeSetup, setupWritten, untilSetupKnown } from "../state/setup";
import { type Invitation, invitationIn, type Question } from "./links";
import { siteApi } from "./siteApi";
import { useUsualModel } from "./useUsualModel";

const useInvitation = create<{ invitation?: Invitation | undefined; busy?: boolean; error?: string | undefined }>(
  () => ({}),
);

export const useIsInvited = (): boolean =>
  useInvitation(({ invitation }) => invitation !== undefined && !("problem" in invitation));

export function followInvitations(): void {
  const read = (): void => {
    const invitation = invitationIn(location.hash);
    if (invitation) useInvitation.setState({ invitation, error: undefined });
  };
  read();
  addEventListener("hashchange", read);
}

function dismiss(): void {
  if (invitationIn(location.hash)) history.replaceState(null, "", location.pathname + location.search);
  useInvitation.setState({ invitation: undefined });
}

async function haveModel(): Promise<void> {
  const { state } = await modelsApi.status();
  if (state === "off" || state === "failed") await siteApi.loadUsualModel();
  const status = await poll(modelsApi.status, ({ state }) => state === "ready" || state === "failed");
  if (status.state === "ready") await untilSetupKnown();
}

async function ask({ question, dials, seed, system }: Question): Promise<void> {
  if (!(await actions.clear())) return;
  changeSetup({
    reset: true,
    dials: { ...dialTable().defaults, ...dials } as Dials,
    seed,
    ...(system !== null && { system }),
  });
  await setupWritten();
  dismiss();
  goTo("chat");
  await actions.ask(question);
}

async function play(file: string, title: string): Promise<void> {
  const rival = (await lessonApi.list()).lessons.find((lesson) => lesson.title === title);
  const isSame = rival && JSON.stringify(await lessonApi.file(rival.name)) === JSON.stringify(JSON.parse(file));
  if (rival && !isSame && !confirm(`You have another lesson called “${title}”. Replace it?`)) return;
  const { name } = isSame ? rival : await lessonApi.add(new Blob([file]));
  const lesson = (await lessonApi.list()).lessons.find((lesson) => lesson.name === name);
  dismiss();
  if (lesson) startLesson(lesson);
}

async function accept(invitation: Invitation): Promise<void> {
  if (useInvitation.getState().busy || "problem" in invitation) return;
  useInvitation.setState({ busy: true, error: undefined });
  try {
    await haveModel();
    // Why the model did not come is said where it loads, and the link's offer stays.
    if (!modelOf(useFeed.getState()) || useInvitation.getState().invitation !== invitation) return;
    await ("lesson" in invitation ? play(invitation.lesson, invitation.title) : ask(invitation));
  } catch (failure) {
    useInvitation.setState({ error: messageOf(failure) });
  } finally {
    useInvitation.setState({ busy: false });
  }
}

function Brought({ invitation }: { invitation: Invitation }): ReactNode {
  if ("problem" in invitation) return invitation.problem;
  if ("lesson" in invitation)
    return (
      <>
        This link brings the lesson <q dir="auto">{invitation.title}</q>.
      </>
    );
  const { question, dials, seed, system } = invitation;
  const settings = Object.entries({
    ...dials,
    ...(seed !== null && { seed }),
    ...(system !== null && { system_prompt: system }),
  }).map(([name, value]) => `${name.replaceAll("_", " ")} ${JSON.stringify(value)}`);
  return (
    <>
      This link asks <q dir="auto">{question}</q> <span className="quiet">{settings.join(" · ")}</span>
    </>
  );
}

export function Invited(): ReactNode {
  const { invitation, busy, error } = useInvitation();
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
        <button className="main" disabled={busy} onClick={() => void accept(invitation)}>
          {idle ? `${getIt} and ${afterModel}` : alone}
        </button>
      )}
      <button onClick={dismiss}>Not now</button>
    </p>
  );
}
