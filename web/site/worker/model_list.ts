// The models that a site offers, as its models.json lists them. `seeit pack` writes such an entry.

export interface Part {
  /** It may be relative to the site's folder. */
  url: string;
  size: number;
  sha256: string;
}

export interface SiteModel {
  name: string;
  revision: string | null;
  /** Of the files that a local model was packed from. */
  fingerprint?: string | null;
  /** The file that is the model, if its folder is not. */
  gguf: string | null;
  facts: { weights: number; vocabulary: number; context: number; memory: number };
  files: { name: string; parts: Part[] }[];
}

export const partsOf = (model: SiteModel): Part[] => model.files.flatMap(({ parts }) => parts);
export const sizeOf = (model: SiteModel): number => partsOf(model).reduce((sum, { size }) => sum + size, 0);

const PATIENCE_MS = 8000;

/** Gives undefined while the network fails, which says nothing about what is on offer. */
export async function fetchModelList(base: string): Promise<SiteModel[] | undefined> {
  try {
    const response = await fetch(new URL("models.json", base), {
      cache: "no-cache",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.status >= 500) return undefined;
    return response.ok ? ((await response.json()) as SiteModel[]) : [];
  } catch {
    return undefined;
  }
}
