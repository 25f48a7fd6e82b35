// Builds elements. Strings always become text nodes, so stored text is never read as HTML.

/** `h("p.note", {title: "…", onclick}, "text", child)`. The attributes are optional. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, rest);
}

/** As `h`, for SVG. */
export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

/** Replace an element's children. Lists are flattened, and empty values left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Set attributes and `on…` listeners. null, undefined and false remove an attribute. */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** Whether a key press is meant for a field, or for the browser, and so is no shortcut. */
export function isTyping(event) {
  return event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, dialog *");
}

/** Move the keyboard to an element that is no control. */
export const focusOn = (element, options) => element && set(element, { tabindex: -1 }).focus(options);

function build(element, classes, rest) {
  if (classes.length) element.classList.add(...classes);
  if (rest[0]?.constructor === Object) set(element, rest.shift());
  return fill(element, rest);
}
