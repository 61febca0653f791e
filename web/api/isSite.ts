/** Whether this is the site, whose core runs in a worker, and not the program's own page. */
export const IS_SITE = import.meta.env.MODE === "site";
