// Lessons, and the one in play.
import { client, download, fileBody, read, reply, type Schemas } from "./transport";

export type Expectation = Schemas["Expectation"];
export type LessonStep = Schemas["LessonStep"];
export type FileStep = Schemas["LessonFileStep"];
export type Lesson = Schemas["Lesson"];
export type LessonInPlay = Schemas["LessonInPlay"];

export const lessonApi = {
  list: () => read("get", "/api/lessons"),
  add: (file: Blob) => reply(client.POST("/api/lessons", fileBody(file))),
  addStep: (title: string, step: FileStep[]) => reply(client.POST("/api/lessons/step", { body: { title, step } })),
  file: (name: string) => read("post", "/api/lessons/file", { body: { name } }),
  download: (name: string) => download(name, client.POST("/api/lessons/file", { body: { name }, parseAs: "blob" })),
  attachFallback: (name: string, step: number, answer: number) =>
    reply(client.POST("/api/lessons/fallback", { body: { name, step, answer } })),
  remove: (name: string) => reply(client.POST("/api/lessons/delete", { body: { name } })),

  play: (body: Schemas["LessonInPlayRequest"]) => reply(client.POST("/api/lesson", { body })),
  end: () => reply(client.POST("/api/lesson/end")),
};
