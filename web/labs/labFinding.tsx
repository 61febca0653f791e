import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Described } from "../findings/described";
import { NO_RERUN, publicName, rerunOn } from "../findings/source";
import { SaveFinding } from "../findings/SaveFinding";
import { LinkContents } from "../shared/LinkContents";
import { fullName } from "../shared/variants";
import { type Address, fieldsOf, fitsInALink } from "../state/address";
import { linkTo } from "../state/links";
import { useLooking } from "../state/looking";
import { modelOf, useFeed } from "../state/server";
import { measureLab } from "./figures";

const NEEDS_NO_MODEL = ["vocabulary", "train"];

/** A link names the model, so that whoever opens it can be offered the same one. */
function linkFields(address: Address, model: string | undefined): [string, string][] {
  const fields = Object.entries(fieldsOf(address)).filter(([name]) => name !== "with_model");
  return model && !NEEDS_NO_MODEL.includes(address.section ?? "")
    ? [...fields, ["with_model", publicName(model)]]
    : fields;
}

async function describeLab(title: string): Promise<Described> {
  const now = useLooking.getState();
  const address = { ...now, section: now.section ?? "tokens" };
  const loaded = modelOf(useFeed.getState());
  const { sentence, figures, usesModel, seed = -1 } = await measureLab(address, loaded !== undefined);
  const model = usesModel ? loaded : undefined;
  const link = String(new URLSearchParams(linkFields(address, model?.name)));
  const caption = [
    ...(model ? [fullName({ ...model, name: publicName(model.name) })] : []),
    ...(seed >= 0 ? [t`seed ${seed}`] : []),
  ];
  return {
    title,
    subject: "",
    sentence,
    caption: caption.join(" · "),
    figures,
    rerun: { ...(model ? rerunOn(model) : NO_RERUN), link },
  };
}

function LabLink(): ReactNode {
  const fields = linkFields(useLooking(), useFeed(modelOf)?.name);
  const holds = fields.map(
    (field) => `${field[0]}: ${fitsInALink(field) ? field[1] : t`left out, since it is too long`}`,
  );
  return <LinkContents link={linkTo(Object.fromEntries(fields.filter(fitsInALink)))} holds={holds} />;
}

export function SaveLabFinding({ title }: { title: string }): ReactNode {
  return (
    <SaveFinding describe={() => describeLab(title)}>
      <LabLink />
    </SaveFinding>
  );
}
