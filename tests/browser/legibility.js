// Measures the rendered page for legibility defects.

/**
 * Returns the legibility defects of the page, or of its modal dialog if one is open, each as `"KIND: description"`.
 * It runs in the page through `page.evaluate`, so it must not refer to anything outside its body.
 *
 * Drawings are measured by their attributes: `data-node="ID"` on a node's outline, `data-edge="FROM_ID TO_ID"` on an
 * edge's path, and `data-fit="whole"` on a canvas that shows its entire picture. A node's labels are in the `<g>` of
 * its outline. Any other canvas is checked only for its font sizes and for controls over its nodes.
 */
export function findLegibilityDefects() {
  const MIN_FONT_SIZE = 12;
  /** The depth in pixels that an intersection must exceed. It absorbs rounding and antialiasing. */
  const TOLERANCE = 1;
  const SAMPLE_INTERVAL = 2;
  /** Glyphs are measured at this font size, because font metrics are rounded to whole pixels. */
  const REFERENCE_FONT_SIZE = 200;
  const CANVAS = ".sl-canvas, [data-fit]";
  const CONTROLS = "button, select, input, summary, a[href], [class*=sl-minimap]";
  const EXPLORE_PARTS = {
    picture: ".sl-pictures",
    sentence: ".sl-sentence",
    Play: ".sl-playback-controls .sl-primary",
  };

  const root = document.querySelector("dialog:modal") ?? document.body;
  const defects = new Set();
  const reportDefect = (kind, description) => defects.add(`${kind}: ${description}`);

  // Boxes

  const getBox = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return { left, top, right, bottom };
  };
  const intersectBoxes = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > TOLERANCE && box.bottom - box.top > TOLERANCE;
  const containsPoint = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const getCenter = (box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });
  /** Returns the largest distance by which `box` extends beyond `bounds`. */
  const measureOverflow = (box, bounds) =>
    Math.max(bounds.left - box.left, bounds.top - box.top, box.right - bounds.right, box.bottom - bounds.bottom);
  const { clientWidth, clientHeight } = document.documentElement;
  const viewport = { left: 0, top: 0, right: clientWidth, bottom: clientHeight };

  /** Returns a grid of points inside `box`, inset by half of `TOLERANCE`. */
  function sampleBox({ left, top, right, bottom }) {
    const sampleRange = (start, end) => {
      const length = end - start - TOLERANCE;
      const count = Math.min(16, Math.max(1, Math.ceil(length / SAMPLE_INTERVAL)));
      return Array.from({ length: count + 1 }, (_, index) => start + TOLERANCE / 2 + (length * index) / count);
    };
    return sampleRange(left, right).flatMap((x) => sampleRange(top, bottom).map((y) => ({ x, y })));
  }

  function forEachIntersection(items, otherItems, callback) {
    items.forEach((item, index) => {
      for (let otherIndex = items === otherItems ? index + 1 : 0; otherIndex < otherItems.length; otherIndex++) {
        const intersection = intersectBoxes(item.box, otherItems[otherIndex].box);
        if (hasArea(intersection)) callback(item, otherItems[otherIndex], intersection);
      }
    });
  }

  // Elements

  function memoize(compute) {
    const cache = new Map();
    return (key) => (cache.has(key) ? cache : cache.set(key, compute(key))).get(key);
  }
  const getStyle = memoize((element) => getComputedStyle(element));
  const isOpaque = (color) => !/^(none|transparent|rgba)|\//.test(color);
  const isPaintedBefore = (a, b) => Boolean(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);
  const isWhole = (canvas) => canvas.dataset.fit === "whole";

  const isScreenReaderOnly = memoize(
    (element) =>
      element !== null &&
      (getStyle(element).clipPath === "inset(50%)" ||
        getStyle(element).clip === "rect(0px, 0px, 0px, 0px)" ||
        isScreenReaderOnly(element.parentElement)),
  );
  const isVisible = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && !isScreenReaderOnly(element);
  const queryVisible = (parent, selector) => [...parent.querySelectorAll(selector)].filter(isVisible);

  function describeElement(element) {
    const named = element.closest("[class]") ?? element;
    return named.classList.length ? `.${named.classList[0]}` : named.localName;
  }

  /** Returns the ancestor whose overflow applies to `element`, or `null`. */
  function getContainingBlock(element) {
    const { position } = getStyle(element);
    if (position === "fixed" || element.matches(":modal, :popover-open")) return null;
    return position === "absolute" && element instanceof HTMLElement ? element.offsetParent : element.parentElement;
  }

  /** Returns a `{ element, bounds, isScrollable }` for each clipped axis of `element` and then of its ancestors. */
  const listClips = memoize((element) => {
    if (element === null || element === document.body) return [];
    const outerClips = listClips(getContainingBlock(element));
    const { overflowX, overflowY, display } = getStyle(element);
    const isInline = display === "contents" || (display === "inline" && element instanceof HTMLElement);
    if (isInline || element.ownerSVGElement || (overflowX === "visible" && overflowY === "visible")) return outerClips;
    const box = getBox(element);
    const clips = [
      [overflowX, { ...box, top: -Infinity, bottom: Infinity }],
      [overflowY, { ...box, left: -Infinity, right: Infinity }],
    ]
      .filter(([overflow]) => overflow !== "visible")
      .map(([overflow, bounds]) => ({ element, bounds, isScrollable: /auto|scroll/.test(overflow) }));
    return [...clips, ...outerClips];
  });

  const hasEllipsis = (element) =>
    getStyle(element).textOverflow === "ellipsis" && element.scrollWidth > element.clientWidth;

  /** Returns the visible part of `box`, which is in `element`, and the first unscrollable element that clips it. */
  function clipBox(element, box) {
    let clippingElement;
    for (const clip of listClips(element)) {
      if (!hasArea(box)) break;
      const isClipped = hasEllipsis(clip.element) || measureOverflow(box, clip.bounds) > TOLERANCE;
      if (isClipped && !clip.isScrollable) clippingElement ??= clip.element;
      box = intersectBoxes(box, clip.bounds);
    }
    return { box, clippingElement };
  }

  /** Returns the opaque sticky or fixed ancestor of `element`, under which other content may scroll, or `null`. */
  const getPinnedAncestor = memoize((element) => {
    if (element === null) return null;
    const { position, backgroundColor } = getStyle(element);
    return /sticky|fixed/.test(position) && isOpaque(backgroundColor)
      ? element
      : getPinnedAncestor(element.parentElement);
  });

  /** Returns a predicate for whether a point in viewport coordinates is inside the shape of `element`. */
  const getHitTest = memoize((element) => {
    const box = getBox(element);
    if (!(element instanceof SVGGeometryElement)) return (point) => containsPoint(box, point);
    const inverse = element.getScreenCTM().inverse();
    return (point) =>
      containsPoint(box, point) && element.isPointInFill(new DOMPoint(point.x, point.y).matrixTransform(inverse));
  });

  // Labels

  const context = new OffscreenCanvas(1, 1).getContext("2d");

  /** Returns the `TextMetrics` of `text` in the font of `element`, at `REFERENCE_FONT_SIZE`. */
  function measureText(element, text) {
    const { fontStyle, fontWeight, fontFamily } = getStyle(element);
    context.font = `${fontStyle} ${fontWeight} ${REFERENCE_FONT_SIZE}px ${fontFamily}`;
    return context.measureText(text);
  }

  /** Returns the factor by which transforms and `viewBox` scale the content of `element`. */
  const getScale = memoize((element) => {
    if (element === null) return 1;
    if (element instanceof SVGGraphicsElement) return Math.hypot(element.getScreenCTM().c, element.getScreenCTM().d);
    const { transform, zoom } = getStyle(element);
    const { c, d } = new DOMMatrix(transform);
    return Math.hypot(c, d) * Number(zoom) * getScale(element.parentElement);
  });

  /** Returns the bounding box of the glyphs on each line of `textNode`, without the font's ascent and descent. */
  function listGlyphBoxes(textNode) {
    const { data, parentElement: element } = textNode;
    const range = new Range();
    range.setStart(textNode, data.length - data.trimStart().length);
    range.setEnd(textNode, data.trimEnd().length);
    // A line that ends in an ellipsis has a second, truncated rectangle at the same origin.
    const lines = [...range.getClientRects()].filter(
      (line, index, all) => hasArea(line) && (line.x !== all[index - 1]?.x || line.y !== all[index - 1]?.y),
    );
    const isRotated = element instanceof SVGGraphicsElement && Math.abs(element.getScreenCTM().b) > 0.01;
    if (isRotated || getStyle(element).writingMode !== "horizontal-tb") return lines;
    const metrics = measureText(element, data.trim());
    return lines.map(({ left, top, right, width, height }) => {
      const scale = height / (metrics.fontBoundingBoxAscent + metrics.fontBoundingBoxDescent);
      const baseline = top + metrics.fontBoundingBoxAscent * scale;
      const bearingScale = lines.length === 1 ? width / metrics.width : 0;
      return {
        left: left - metrics.actualBoundingBoxLeft * bearingScale,
        top: baseline - metrics.actualBoundingBoxAscent * scale,
        right: right - (metrics.width - metrics.actualBoundingBoxRight) * bearingScale,
        bottom: baseline + metrics.actualBoundingBoxDescent * scale,
      };
    });
  }

  /** Returns one label for each rendered line of each text node. */
  function listLabels() {
    const labels = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { data, parentElement: element } = walker.currentNode;
      if (!data.trim() || element.closest("select, textarea, title") || !isVisible(element)) continue;
      const name = `"${data.trim().slice(0, 30)}" (${describeElement(element)})`;
      for (const fullBox of listGlyphBoxes(walker.currentNode)) {
        labels.push({ element, name, fullBox, canvas: element.closest(CANVAS), ...clipBox(element, fullBox) });
      }
    }
    return labels;
  }

  function checkFontSizes(labels) {
    for (const { element, name } of labels.filter((label) => hasArea(label.box))) {
      const fontSize = parseFloat(getStyle(element).fontSize) * getScale(element);
      if (fontSize < MIN_FONT_SIZE - 0.05) reportDefect("small text", `${name} is ${fontSize.toFixed(1)} px`);
    }
  }

  function checkClipping(kind, items) {
    for (const { name, fullBox, canvas, clippingElement } of items) {
      const container = canvas && measureOverflow(fullBox, getBox(canvas)) > TOLERANCE ? canvas : clippingElement;
      if (container) reportDefect(kind, `${name} by ${describeElement(container)}`);
    }
  }

  function checkSelectedOptions() {
    for (const select of queryVisible(root, "select")) {
      const text = select.selectedOptions[0]?.label ?? "";
      const { fontSize, paddingLeft, paddingRight } = getStyle(select);
      const width = (measureText(select, text).width * parseFloat(fontSize)) / REFERENCE_FONT_SIZE;
      if (width > select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) + TOLERANCE) {
        reportDefect("clipped text", `"${text}" by its select`);
      }
    }
  }

  function checkTextOverlaps(labels) {
    forEachIntersection(labels, labels, (a, b) => {
      if (getPinnedAncestor(a.element) !== getPinnedAncestor(b.element)) return;
      reportDefect("overlapping text", `${a.name} and ${b.name}`);
    });
  }

  // Pictures

  function listNodes(canvas) {
    return queryVisible(canvas, "[data-node]").map((element) => {
      const id = element.dataset.node;
      const parent = element.parentElement;
      // A parent that is shared with other nodes is a layer, and its text belongs to none of them.
      const hasOwnGroup = [...parent.querySelectorAll("[data-node]")].every((other) => other.dataset.node === id);
      const group = hasOwnGroup ? parent : element;
      const text = [...group.querySelectorAll("text")].map((label) => label.textContent).join(" ");
      const fullBox = getBox(element);
      const name = `node ${id}${text && ` "${text.slice(0, 30)}"`}`;
      return { element, id, group, name, canvas, fullBox, ...clipBox(element.parentElement, fullBox) };
    });
  }

  function listEdges(canvas) {
    return queryVisible(canvas, "[data-edge]").map((element) => {
      const matrix = element.getScreenCTM();
      const length = element.getTotalLength();
      const count = Math.max(1, Math.ceil((length * getScale(element)) / SAMPLE_INTERVAL));
      const points = Array.from({ length: count + 1 }, (_, index) =>
        element.getPointAtLength((length * index) / count).matrixTransform(matrix),
      ).map(({ x, y }) => ({ x, y }));
      const { left, top, right, bottom } = getBox(element);
      // The padding gives a horizontal or vertical edge an area.
      const box = { left: left - 2, top: top - 2, right: right + 2, bottom: bottom + 2 };
      const nodeIds = element.dataset.edge.split(" ");
      return { element, nodeIds, name: `edge ${nodeIds.join("-")}`, points, box };
    });
  }

  function checkControls(nodes) {
    const controls = queryVisible(root, CONTROLS).map((element) => ({
      element,
      ...clipBox(getContainingBlock(element), getBox(element)),
    }));
    forEachIntersection(controls, nodes, ({ element }, node, intersection) => {
      if (element.contains(node.element) || !sampleBox(intersection).some(getHitTest(node.element))) return;
      // A pinned control may cover a picture that the user has yet to scroll to. `checkExploreLayout` limits that.
      if (getPinnedAncestor(element) !== getPinnedAncestor(node.element)) return;
      const label = (element.ariaLabel ?? element.textContent).trim().slice(0, 30);
      reportDefect("control over node", `"${label}" (${describeElement(element)}) and ${node.name}`);
    });
  }

  function checkPicture(canvas, nodes, labels) {
    const edges = listEdges(canvas);
    const opaqueShapes = queryVisible(canvas, "rect, circle, ellipse, path, polygon").filter(
      (shape) => isOpaque(getStyle(shape).fill) && getStyle(shape).fillOpacity === "1",
    );
    /** Returns `true` if an opaque shape covers `point` between `element` and `label` in painting order. */
    const isMasked = (element, label, point) =>
      opaqueShapes.some(
        (shape) => getHitTest(shape)(point) && isPaintedBefore(element, shape) && isPaintedBefore(shape, label.element),
      );
    const findNearestEdge = memoize((label) => {
      const { x, y } = getCenter(label.box);
      const distances = edges.map(({ points }) => Math.min(...points.map((at) => Math.hypot(at.x - x, at.y - y))));
      return edges[distances.indexOf(Math.min(...distances))];
    });

    checkClipping("clipped node", nodes);
    forEachIntersection(nodes, nodes, (a, b, intersection) => {
      if (a.id !== b.id && sampleBox(intersection).filter(getHitTest(a.element)).some(getHitTest(b.element))) {
        reportDefect("overlapping nodes", `${a.name} and ${b.name}`);
      }
    });
    forEachIntersection(labels, nodes, (label, node, intersection) => {
      const isInside = getHitTest(node.element);
      if (!sampleBox(intersection).some(isInside)) return;
      if (!node.group.contains(label.element)) reportDefect("label over node", `${label.name} and ${node.name}`);
      // A badge on the outline has its own background.
      else if (!sampleBox(label.box).every(isInside) && !isMasked(node.element, label, getCenter(label.box))) {
        reportDefect("label across outline", `${label.name} of ${node.name}`);
      }
    });
    forEachIntersection(edges, labels, (edge, label) => {
      const crossings = edge.points.filter((point) => containsPoint(label.box, point));
      if (crossings.length === 0) return;
      const owner = nodes.find((node) => node.group.contains(label.element));
      const isRelated = owner ? edge.nodeIds.includes(owner.id) : findNearestEdge(label) === edge;
      if (!isRelated || !crossings.every((point) => isMasked(edge.element, label, point))) {
        reportDefect("edge across label", `${edge.name} and ${label.name}`);
      }
    });
    forEachIntersection(edges, nodes, (edge, node) => {
      if (!edge.nodeIds.includes(node.id) && edge.points.some(getHitTest(node.element))) {
        reportDefect("edge behind node", `${edge.name} and ${node.name}`);
      }
    });
  }

  // Layout

  function checkHorizontalScrolling() {
    const containers = queryVisible(root, "*:not(svg *, textarea, input)").filter((element) =>
      /auto|scroll/.test(getStyle(element).overflowX),
    );
    for (const element of [document.documentElement, root, ...containers]) {
      const overflow = element.scrollWidth - element.clientWidth;
      if (element !== document.body && overflow > TOLERANCE) {
        reportDefect("horizontal scrolling", `${describeElement(element)} by ${overflow} px`);
      }
    }
  }

  function checkExploreLayout() {
    for (const [name, selector] of Object.entries(EXPLORE_PARTS)) {
      const [element] = queryVisible(root, selector);
      if (!element) {
        reportDefect("outside viewport", `${name} is not rendered`);
        continue;
      }
      const box = getBox(element);
      const overflow = measureOverflow(box, intersectBoxes(clipBox(getContainingBlock(element), box).box, viewport));
      const topElement = document.elementFromPoint(getCenter(box).x, box.bottom - 4);
      if (overflow > TOLERANCE) reportDefect("outside viewport", `${name} by ${Math.round(overflow)} px`);
      else if (topElement && !element.contains(topElement) && !topElement.contains(element)) {
        reportDefect("outside viewport", `${name} is under ${describeElement(topElement)}`);
      }
    }
  }

  const labels = listLabels();
  const fixedLabels = labels.filter(({ canvas }) => !canvas || isWhole(canvas));
  checkFontSizes(labels);
  checkClipping("clipped text", fixedLabels);
  checkSelectedOptions();
  checkTextOverlaps(fixedLabels.filter((label) => hasArea(label.box)));
  for (const canvas of queryVisible(root, CANVAS)) {
    const nodes = listNodes(canvas);
    const canvasLabels = labels.filter((label) => label.canvas === canvas);
    checkControls(nodes);
    if (isWhole(canvas)) checkPicture(canvas, nodes, canvasLabels);
  }
  checkHorizontalScrolling();
  if (root.querySelector("[data-tab=explore]")) checkExploreLayout();
  return [...defects];
}

/** Returns the node and edge counts of each picture that is shown whole. It runs in the page. */
export function measureWholePictures() {
  return [...document.querySelectorAll("[data-fit=whole]")].map((canvas) => ({
    nodeCount: new Set([...canvas.querySelectorAll("[data-node]")].map((node) => node.dataset.node)).size,
    edgeCount: canvas.querySelectorAll("[data-edge]").length,
  }));
}
