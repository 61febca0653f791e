// Stored conversations.
import { at, client, download, fileBody, read, reply, type Schemas } from "./transport";
import type { WholeAnswer } from "./types";

export type Listing = Schemas["Conversation"];

export const libraryApi = {
  search: (search: string) => read("post", "/api/conversations/search", { body: { search } }),
  outline: (conversation: number) => read("get", "/api/conversations/{conversation}", at({ conversation })),
  answer: (conversation: number, answer: number) =>
    reply(
      client.GET("/api/conversations/{conversation}/answers/{answer}", at({ conversation, answer })),
    ) as Promise<WholeAnswer>,

  open: (conversation: number, answer?: number) =>
    reply(
      client.POST("/api/conversations/{conversation}/open", {
        ...at({ conversation }),
        body: answer === undefined ? {} : { answer },
      }),
    ),
  rename: (conversation: number, title: string) =>
    reply(client.POST("/api/conversations/{conversation}/rename", { ...at({ conversation }), body: { title } })),
  remove: (conversation: number) =>
    reply(client.POST("/api/conversations/{conversation}/delete", at({ conversation }))),
  saveAgain: () => reply(client.POST("/api/save")),

  importFile: (file: Blob) => reply(client.POST("/api/conversations/import", fileBody(file))),
  /** With no conversation, it exports the one on the wall. */
  exportJson: (title: string, conversation?: number) =>
    download(
      `${title}.json`,
      conversation === undefined
        ? client.GET("/api/export", { parseAs: "blob" })
        : client.GET("/api/conversations/{conversation}/export", { ...at({ conversation }), parseAs: "blob" }),
    ),
  exportChat: (title: string, conversation: number) =>
    download(
      `${title}.jsonl`,
      client.POST("/api/conversations/{conversation}/sillytavern", { ...at({ conversation }), parseAs: "blob" }),
    ),
  exportHtml: (title: string, conversation: number, body: Schemas["HandoutRequest"] = {}) =>
    download(
      `${title}.html`,
      client.POST("/api/conversations/{conversation}/handout", { ...at({ conversation }), body, parseAs: "blob" }),
    ),
};
