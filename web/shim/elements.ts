// Builds the few elements that Yew does not. Text only ever becomes a text node.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: NoInfer<Partial<HTMLElementTagNameMap[Tag]>>,
  ...children: (Node | string)[]
): NoInfer<HTMLElementTagNameMap[Tag]> {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A sentence with code in backticks. */
export const prose = (text: string) =>
  element("span", {}, ...text.split("`").map((piece, index) => (index % 2 ? element("code", {}, piece) : piece)));
