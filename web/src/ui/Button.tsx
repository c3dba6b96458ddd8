// Buttons, with icons drawn as strokes in a square of side 24.

import type { JSX } from "preact";

const icons = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  forward: "M6 6v12l8-6zM18 6v12",
  back: "M18 6v12l-8-6zM6 6v12",
  restart: "M5 4v5h5M5.5 9A7.5 7.5 0 1 1 5 14",
  look: "M11 4a7 7 0 1 0 .01 0zM16 16l5 5",
  draw: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  erase: "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h11",
  stamp: "M10 4h4v4h-4zM16 10h4v4h-4zM4 16h4v4H4zM10 16h4v4h-4zM16 16h4v4h-4z",
  inert: "M4 5h16v14H4zM4 12h16M12 5v7M8 12v7M16 12v7",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  turn: "M19 4v5h-5M18.5 9A7.5 7.5 0 1 0 19 14",
  nearer: "M12 5v14M5 12h14",
  farther: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  cube: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  plane: "M4 4h16v16H4zM4 12h16M12 4v16",
  theme: "M12 4a8 8 0 1 0 8 9 6.5 6.5 0 0 1-8-9z",
  close: "M6 6l12 12M18 6L6 18",
};

interface Props {
  icon: keyof typeof icons;
  label: string;
  /** Whether the label is written beside the icon, where there is room. */
  worded?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
  onClick: () => void;
}

export function Button({ icon, label, worded, pressed, disabled, class: kind = "", onClick }: Props): JSX.Element {
  // A button that is disabled in earnest would lose the focus.
  return (
    <button
      type="button"
      class={`icon ${kind}`}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icons[icon]} />
      </svg>
      {worded && <span>{label}</span>}
    </button>
  );
}
