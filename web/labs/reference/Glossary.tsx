import "./glossary.css";

import { i18n } from "@lingui/core";
import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { DialTable } from "../../api/types";
import { plural } from "../../shared/format";
import { useLabState } from "../../state/useDetail";
import { TERMS } from "./terms";

/** So that "top p" finds "Top-p", and "atencion" finds "Atención". */
const plain = (text: string): string =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[-_\s]+/g, " ")
    .trim();

const USUAL = { search: "" };

export function Glossary({ table }: { table: DialTable }): ReactNode {
  const { state, set } = useLabState(USUAL);
  const search = plain(state.search);
  const dials: typeof TERMS = table.dials.map(({ label, does, too_much }) => [
    label,
    `${does} ${t`Too much: ${too_much}`}`,
  ]);
  const inName = ([term]: (typeof TERMS)[number]): number => Number(plain(term).includes(search));
  const found = [...TERMS, ...dials]
    .filter(([term, means]) => plain(`${term} ${means}`).includes(search))
    .toSorted((a, b) => inName(b) - inName(a) || a[0].localeCompare(b[0], i18n.locale));

  return (
    <>
      <div className="row">
        <h2>{t`Glossary`}</h2>
        <input
          type="search"
          aria-label={t`Search the glossary`}
          placeholder={t`Search`}
          value={state.search}
          onChange={(event) => set({ search: event.target.value })}
        />
        <span className="small" role="status">
          {plural(found.length, "term")}
        </span>
      </div>
      <dl className="glossary">
        {found.map(([term, means, lab]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>
              {means} {lab && <a href={`#lab=${lab}`}>{t`See it`}</a>}
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
