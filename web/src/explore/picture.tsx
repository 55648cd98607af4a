// A scene that can be dragged, zoomed and picked from, by pointer or by keyboard.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "./download";
import { paint, viewOf } from "./paint";
import { type Camera, clamp, type Point, type Scene, wholeOf } from "./scene";

const ZOOM_STEP = 1.6;
/** At the greatest zoom this many units still fit across. */
const FEWEST_UNITS = 4;
/** A press that moves further than this many pixels is a drag, and picks nothing. */
const CLICK_SLACK = 4;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

interface Props {
  scene: Scene;
  description: string;
  fileName: string;
  chosen?: Point | undefined;
  /** Told the point that was clicked or stepped to. Without it the arrow keys pan. */
  onPick?(point: Point): void;
  /** More buttons for the toolbar. */
  children?: ComponentChildren;
}

export function Picture({ scene, description, fileName, chosen, onPick, children }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [moved, setMoved] = useState<Camera>();
  const camera = moved ?? wholeOf(scene);
  const press = useRef<{ at: Point; camera: Camera; dragged: boolean } | undefined>(undefined);
  const view = () => viewOf(canvas.current as HTMLCanvasElement, scene, camera);

  const repaint = useRef(() => {});
  repaint.current = () => canvas.current && paint(canvas.current, scene, camera, chosen);
  useLayoutEffect(() => repaint.current(), [scene, moved, chosen?.x, chosen?.y]);
  useEffect(() => {
    const redraw = () => repaint.current();
    const resizing = new ResizeObserver(redraw);
    const dark = matchMedia("(prefers-color-scheme: dark)");
    if (canvas.current) resizing.observe(canvas.current);
    dark.addEventListener("change", redraw);
    return () => {
      resizing.disconnect();
      dark.removeEventListener("change", redraw);
    };
  }, []);

  function lookAt({ x, y }: Point, zoom = camera.zoom) {
    const { left, right, bottom, top } = scene.extent;
    // At zoom 1 the scene is centred; closer in, the centre may go nearly to its edges.
    const within = (value: number, low: number, high: number, magnified: number) =>
      clamp(value, low + (high - low) / magnified / 2, high - (high - low) / magnified / 2);
    setMoved({
      x: within(x, left, right, zoom),
      y: within(y, bottom, top, scene.scatter ? 1 : zoom),
      zoom,
    });
  }

  function zoomBy(factor: number, fixed: Point = chosen ?? camera) {
    const { left, right, bottom, top } = scene.extent;
    const units = scene.scatter ? right - left : Math.max(right - left, top - bottom);
    const zoom = clamp(camera.zoom * factor, 1, Math.max(1, units / FEWEST_UNITS));
    const shrink = camera.zoom / zoom;
    lookAt(
      { x: fixed.x + (camera.x - fixed.x) * shrink, y: fixed.y + (camera.y - fixed.y) * shrink },
      zoom,
    );
  }

  function onPointerDown(event: PointerEvent) {
    canvas.current?.setPointerCapture(event.pointerId);
    press.current = { at: { x: event.offsetX, y: event.offsetY }, camera, dragged: false };
  }

  function onPointerMove(event: PointerEvent) {
    if (!press.current) return;
    const { at, camera: from } = press.current;
    const [dx, dy] = [event.offsetX - at.x, event.offsetY - at.y];
    press.current.dragged ||= Math.hypot(dx, dy) > CLICK_SLACK;
    const { scale } = view();
    if (press.current.dragged) lookAt({ x: from.x - dx / scale.x, y: from.y + dy / scale.y });
  }

  function onPointerUp(event: PointerEvent) {
    const clicked = event.type === "pointerup" && press.current?.dragged === false;
    if (clicked) onPick?.(view().toScene(event.offsetX, event.offsetY));
    press.current = undefined;
  }

  function onWheel(event: WheelEvent) {
    // With nothing more to show, the wheel scrolls the page as usual.
    if (camera.zoom === 1 && event.deltaY > 0) return;
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY / 400), view().toScene(event.offsetX, event.offsetY));
  }

  function step(arrow: Point) {
    const seen = view().visible(scene.extent);
    if (!onPick) {
      const stride = (seen.right - seen.left) / 8;
      return lookAt({ x: camera.x + arrow.x * stride, y: camera.y + arrow.y * stride });
    }
    const next = chosen
      ? { x: chosen.x + arrow.x, y: chosen.y + arrow.y }
      : { x: seen.left, y: seen.bottom };
    onPick(next);
    const inView =
      next.x >= seen.left && next.x <= seen.right && next.y >= seen.bottom && next.y <= seen.top;
    if (!inView) lookAt(next);
  }

  function onKeyDown(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) step(arrow);
    else if (event.key === "+" || event.key === "=") zoomBy(ZOOM_STEP);
    else if (event.key === "-") zoomBy(1 / ZOOM_STEP);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <canvas
        ref={canvas}
        class={`picture ${scene.scatter ? "wide" : ""} ${camera.zoom > 1 ? "zoomed" : ""}`}
        role="img"
        aria-label={`${description}. Arrow keys move; plus and minus zoom.`}
        tabIndex={0}
        onPointerCancel={onPointerUp}
        {...{ onPointerDown, onPointerMove, onPointerUp, onWheel, onKeyDown }}
      />
      <div class="actions">
        <button type="button" aria-label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)}>
          −
        </button>
        <button type="button" onClick={() => setMoved(undefined)}>
          Fit
        </button>
        <span class="spacer" />
        {children}
        <button
          type="button"
          aria-label="Download PNG"
          onClick={() => canvas.current?.toBlob((png) => png && download(png, fileName, "png"))}
        >
          PNG
        </button>
      </div>
    </>
  );
}
