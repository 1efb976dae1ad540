// Measures whether a page can be read. Each function gives a list of faults, in words.
window.legibility = {
  // Chart text that is cut off, shortened, tiny or on top of other text, and whatever overflows.
  layout() {
    const faults = [];
    const main = document.querySelector("[data-testid=stMain]");
    const page = main.getBoundingClientRect();
    const shown = (selector, root = main) =>
      [...root.querySelectorAll(selector)].filter((each) =>
        each.checkVisibility({ opacityProperty: true }));
    const isAcross = (box, frame) => box.left >= frame.left - 1 && box.right <= frame.right + 1;
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;

    for (const chart of shown("[data-testid=stVegaLiteChart], [data-testid=stGraphVizChart]")) {
      const svg = chart.querySelector("svg.marks, svg:has(.graph)");
      const frame = svg?.getBoundingClientRect();
      const room = chart.closest("[data-testid=stElementContainer]").getBoundingClientRect();
      if (!svg || (svg.matches(".marks") && Math.abs(frame.width - room.width) > 12)) {
        faults.push("a chart is not drawn at the width of its place");
        continue;
      }
      const texts = shown("text", svg).filter((text) => text.textContent);
      const boxes = texts.map((text) => text.getBoundingClientRect());
      texts.forEach((text, place) => {
        const box = boxes[place];
        const { a, b } = text.getScreenCTM();
        const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
        const isInside = box.top >= frame.top - 2 && box.bottom <= frame.bottom + 2;
        if (!isInside || !isAcross(box, frame) || !isAcross(box, page) || !isAcross(box, room))
          faults.push(`cut off: ${text.textContent}`);
        if (text.textContent.endsWith("…")) faults.push(`shortened: ${text.textContent}`);
        if (size < 10.5) faults.push(`${size.toFixed(1)} px: ${text.textContent}`);
        if (svg.matches(".marks") && boxes.slice(0, place).some((other) => overlap(box, other)))
          faults.push(`overlapping: ${text.textContent}`);
      });
    }
    const parts = ".legend span, .figures *, .bar *, .path li, .headline, table, label p, button";
    for (const each of shown(parts)) {
      const spills = !each.matches("button") && each.scrollWidth > each.clientWidth + 1;
      if (!isAcross(each.getBoundingClientRect(), page) || (spills && each.clientWidth))
        faults.push(`cut off: ${each.textContent}`);
    }
    if (main.scrollWidth > main.clientWidth + 1) faults.push("the page scrolls sideways");
    return faults;
  },

  // WCAG's contrast ratio of an element's text against the nearest opaque background.
  contrast(element) {
    const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
    const luminance = (colour) =>
      [0.2126, 0.7152, 0.0722].reduce((sum, weight, place) => {
        const level = colour[place] / 255;
        return sum + weight * (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
      }, 0.05);
    const background = (each) => {
      const colour = channels(getComputedStyle(each).backgroundColor);
      return (colour[3] ?? 1) === 1 ? colour : background(each.parentElement);
    };
    const ratio = luminance(channels(getComputedStyle(element).color)) / luminance(background(element));
    return Math.max(ratio, 1 / ratio);
  },
};
