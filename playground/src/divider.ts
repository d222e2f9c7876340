// The handle between the two halves of the page.
import { byId } from "./dom.ts";

const LEAST_PERCENT = 15;
const STEP_PERCENT = 5;

export function setUpDivider(): void {
  const divider = byId("divider");
  const halves = divider.parentElement!;
  function move(percent: number): void {
    divider.ariaValueNow = Math.min(Math.max(percent, LEAST_PERCENT), 100 - LEAST_PERCENT).toFixed(1);
    halves.style.setProperty("--split", `${divider.ariaValueNow}%`);
  }
  divider.onpointerdown = (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  };
  divider.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!divider.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = halves.getBoundingClientRect();
    const isUpright = divider.offsetHeight > divider.offsetWidth;
    move(100 * (isUpright ? (clientX - left) / width : (clientY - top) / height));
  };
  divider.onkeydown = ({ key }) => {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (direction) move(Number(divider.ariaValueNow) + direction * STEP_PERCENT);
  };
}
