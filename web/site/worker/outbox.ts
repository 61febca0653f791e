// Every token passes here, so events are not parsed. Inside a text, these quotes would be escaped.
const isEnd = (event: string): boolean => event.includes('"type":"end"');

/** Passes the core's events on, in order. As in the program, an answer is stored before its end is told. */
export function outbox(send: (events: string[]) => void, save: () => Promise<void>): (events: string[]) => void {
  const waiting: string[] = [];
  let saves = 0;
  function flush(): void {
    if (saves === 0) send(waiting.splice(0));
  }
  return (events) => {
    waiting.push(...events);
    if (!events.some(isEnd)) return flush();
    ++saves;
    void save().then(() => (--saves, flush()));
  };
}
