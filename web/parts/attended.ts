const NAMED = 3;

/** The places that got most attention. Idle heads rest on the first token, so that one is left out. */
export const mostAttended = (shares: number[]): { share: number; place: number }[] =>
  shares
    .map((share, place) => ({ share, place }))
    .slice(1)
    .toSorted((a, b) => b.share - a.share)
    .slice(0, NAMED);
