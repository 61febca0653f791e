import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { modelsApi } from "../api/models";
import { useModel } from "../state/server";
import { useReply } from "../state/useReply";

interface Props {
  label: string;
  /** What it is called to choose no other model. */
  none: string;
  value: string | undefined;
  onChange: (name: string | undefined) => void;
}

/** A choice among the other models that need no download. */
export function ModelChoice({ label, none, value, onChange }: Props): ReactNode {
  const { source } = useModel();
  const { reply } = useReply(source, modelsApi.list);
  const listed = reply?.models.filter(({ name, where }) => where !== "download" && name !== source) ?? [];
  const names = new Set([...listed.map(({ name }) => name), ...(value ? [value] : [])]);
  return (
    <select aria-label={label} value={value ?? ""} onChange={(event) => onChange(event.target.value || undefined)}>
      <option value="">{reply && names.size === 0 ? t`No other model yet: get one under Models` : none}</option>
      {[...names].map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
