// Redraws a part of the page as plain SVG shapes and text. A slide program cannot show HTML inside an SVG file, which
// is what the screenshot library would make.
const SVG = "http://www.w3.org/2000/svg";
const PAINTS = ["fill", "stroke"];
const LOOKS = [
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "opacity",
  "font-size",
  "font-weight",
  "text-anchor",
];
const COLOURS = /(?:rgba?|color|oklab)\([^)]*\)/g;

function add(parent: Element, tag: string, attributes: Record<string, string | number>): Element {
  const shape = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes))
    shape.setAttribute(name, typeof value === "number" ? String(Math.round(100 * value) / 100) : value);
  return shape;
}

export function drawAsSvg(page: HTMLElement): string {
  const origin = page.getBoundingClientRect();
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${origin.width} ${origin.height}`);
  svg.setAttribute("font-family", "Atkinson Hyperlegible Next, Arial, sans-serif");
  const placed = ({ x, y, width, height }: DOMRect): Record<string, number> => ({
    x: x - origin.x,
    y: y - origin.y,
    width,
    height,
  });
  const pixel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

  /** The colour as it looks on white, in the one notation that every program reads. */
  function plainColour(colour: string): string {
    if (!pixel || colour === "none" || colour === "rgba(0, 0, 0, 0)") return "none";
    for (const coat of ["#fff", colour]) Object.assign(pixel, { fillStyle: coat }).fillRect(0, 0, 1, 1);
    return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;
  }

  function fillOf({ backgroundColor, backgroundImage }: CSSStyleDeclaration): string {
    const stops = backgroundImage.match(COLOURS) ?? [];
    if (stops.length < 2) return plainColour(backgroundColor);
    const gradient = add(svg, "linearGradient", { id: `gradient${svg.childElementCount}` });
    stops.forEach((stop, at) =>
      add(gradient, "stop", { offset: at / (stops.length - 1), "stop-color": plainColour(stop) }),
    );
    return `url(#${gradient.id})`;
  }

  function drawText(text: Text, { color, fontSize, fontWeight }: CSSStyleDeclaration): void {
    const lines: { words: string; box: DOMRect }[] = [];
    const range = new Range();
    for (const { 0: character, index } of text.data.matchAll(/./gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + character.length);
      const [box, line] = [range.getBoundingClientRect(), lines.at(-1)];
      if (box.width === 0) continue;
      if (line && Math.abs(line.box.y - box.y) < box.height / 2) {
        line.words += character;
        line.box = new DOMRect(line.box.x, line.box.y, box.right - line.box.x, line.box.height);
      } else lines.push({ words: character, box });
    }
    for (const { words, box } of lines.filter((line) => line.words.trim())) {
      const place = { x: box.x - origin.x, y: box.y - origin.y + 0.77 * box.height, textLength: box.width };
      const line = add(svg, "text", {
        ...place,
        lengthAdjust: "spacingAndGlyphs",
        fill: plainColour(color),
        "font-size": fontSize,
        "font-weight": fontWeight,
      });
      line.textContent = words.replaceAll(" ", "\u00a0").replace(/\p{Cc}/gu, "");
    }
  }

  function drawDrawing(drawing: SVGSVGElement): void {
    const copy = svg.appendChild(drawing.cloneNode(true) as SVGSVGElement);
    for (const [name, value] of Object.entries(placed(drawing.getBoundingClientRect())))
      copy.setAttribute(name, String(value));
    const copies = copy.querySelectorAll("*");
    drawing.querySelectorAll("*").forEach((original, at) => {
      const [style, shape] = [getComputedStyle(original), copies[at]];
      for (const name of PAINTS) shape?.setAttribute(name, plainColour(style.getPropertyValue(name)));
      for (const name of LOOKS) shape?.setAttribute(name, style.getPropertyValue(name));
      if (style.translate !== "none")
        shape?.setAttribute("transform", `translate(${style.translate.replaceAll("px", "")})`);
      // A label's white halo would cover it where the order of paints is not kept.
      if (original instanceof SVGTextElement) shape?.setAttribute("stroke", "none");
      shape?.removeAttribute("style");
    });
  }

  function drawElement(element: Element): void {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.visibility === "hidden") return;
    if (element instanceof SVGSVGElement) return drawDrawing(element);
    const isFramed = [style.borderTopWidth, style.borderLeftWidth].every((width) => parseFloat(width) > 0);
    const paint = { fill: fillOf(style), stroke: isFramed ? plainColour(style.borderTopColor) : "none" };
    if (paint.fill !== "none" || paint.stroke !== "none")
      for (const box of element.getClientRects())
        add(svg, "rect", { ...placed(box), ...paint, rx: parseFloat(style.borderTopLeftRadius) });
    for (const child of element.childNodes) {
      if (child instanceof Element) drawElement(child);
      else if (child instanceof Text) drawText(child, style);
    }
  }

  drawElement(page);
  return new XMLSerializer().serializeToString(svg);
}
