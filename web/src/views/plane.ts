// One plane, to pan and zoom, on a 2D canvas.

import { type Box, Marks, type Palette, type Position, type Scene, type Sight } from "../protocol";
import * as state from "../state";
import { siteGlyphs } from "./glyphs";
import { aligned, frame, litCells, onBoard, type View } from "./view";

/** The pixels along a cell from which it has a grid and marks. */
const detailedScale = 7;
const largestScale = 120;
/** The top of the canvas, which the turn and the buttons lie over. */
const buttonsHeight = 52;
/** Keeps every position on the screen within what a number holds exactly. */
const farthest = 2 ** 52;
const glyphs = siteGlyphs.map((path) => new Path2D(path));

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export class PlaneView implements View {
  readonly canvas = document.createElement("canvas");
  private readonly cells = document.createElement("canvas");
  private width = 1;
  private height = 1;
  /** The place in the middle of the canvas, and the pixels along a cell. */
  private row = 0;
  private column = 0;
  private scale = 1;
  private framed?: Box;
  private moved = false;
  private scene?: Scene;

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
  }

  fit(): void {
    this.moved = false;
    this.framed = undefined;
  }

  drag(right: number, down: number): void {
    const game = state.game.value;
    const kept = (place: number, axis: 0 | 1) =>
      !game || game.endless ? clamp(place, -farthest, farthest) : clamp(place, 0, game.shape[axis]);
    this.moved = true;
    this.row = kept(this.row - down / this.scale, 0);
    this.column = kept(this.column - right / this.scale, 1);
  }

  zoom(factor: number, x: number, y: number): void {
    const smallest = state.game.value?.endless ? 2 ** -40 : this.fitting(frame()) / 2;
    const before = this.scale;
    this.scale = clamp(before * factor, smallest, largestScale);
    const away = 1 - this.scale / before;
    this.drag((x - this.width / 2) * away, (y - this.height / 2) * away);
  }

  sight(): Sight {
    this.follow();
    const side = 2 ** Math.max(Math.ceil(-Math.log2(this.scale)), 0);
    const game = state.game.value;
    const kept = (place: number, axis: 0 | 1) => (!game || game.endless ? place : clamp(place, 0, game.shape[axis]));
    const [top, left] = this.placeAt(0, 0);
    const [bottom, right] = this.placeAt(this.width, this.height);
    const corner: Position = [kept(top, 0), kept(left, 1), 0];
    const box = aligned({ corner, shape: [kept(bottom, 0) - corner[0], kept(right, 1) - corner[1], 1] }, side);
    box.corner[2] = state.flat.value ? 0 : state.plane.value;
    box.shape[2] = 1;
    return { kind: "plane", box, side };
  }

  show(scene: Scene): void {
    const [rows, columns] = [scene.box.shape[0] / scene.side, scene.box.shape[1] / scene.side];
    this.scene = rows * columns > 0 ? scene : undefined;
    if (!this.scene) return;
    this.cells.width = columns;
    this.cells.height = rows;
    const pixels = new Uint8ClampedArray(scene.bytes.buffer, 0, rows * columns * 4);
    this.cells.getContext("2d")?.putImageData(new ImageData(pixels, columns, rows), 0, 0);
  }

  draw(): void {
    const pen = this.canvas.getContext("2d");
    const game = state.game.value;
    const palette = state.palette.value;
    if (!pen || !game || !palette) return;
    pen.reset();
    pen.scale(this.canvas.width / this.width, this.canvas.height / this.height);
    pen.fillStyle = game.endless ? palette.dead : palette.page;
    pen.fillRect(0, 0, this.width, this.height);
    if (!game.endless) {
      pen.rect(this.x(0), this.y(0), game.shape[1] * this.scale, game.shape[0] * this.scale);
      pen.fillStyle = palette.dead;
      pen.fill();
      pen.strokeStyle = palette.line;
      pen.stroke();
      pen.clip();
    }
    if (this.scene) {
      const { corner, shape } = this.scene.box;
      pen.imageSmoothingEnabled = this.scale * this.scene.side < 2;
      pen.drawImage(this.cells, this.x(corner[1]), this.y(corner[0]), shape[1] * this.scale, shape[0] * this.scale);
      if (this.scene.side === 1 && this.scale >= detailedScale) {
        this.drawGrid(pen, this.scene.box, palette);
        this.drawMarks(pen, this.scene, palette);
      }
    }
    this.drawLit(pen, palette);
  }

  cellAt(x: number, y: number): Position | null {
    const [row, column] = this.placeAt(x, y);
    const at: Position = [Math.floor(row), Math.floor(column), state.flat.value ? 0 : state.plane.value];
    return onBoard(at) ? at : null;
  }

  private x(column: number): number {
    return this.width / 2 + (column - this.column) * this.scale;
  }

  private y(row: number): number {
    return this.height / 2 + (row - this.row) * this.scale;
  }

  private placeAt(x: number, y: number): [row: number, column: number] {
    return [this.row + (y - this.height / 2) / this.scale, this.column + (x - this.width / 2) / this.scale];
  }

  private fitting({ shape }: Box): number {
    return Math.min(
      (0.98 * Math.max(this.height - buttonsHeight, 1)) / shape[0],
      (0.96 * this.width) / shape[1],
      largestScale,
    );
  }

  /** The view stays still under a hand that draws. */
  private follow(): void {
    if (this.moved) return;
    if (!this.framed || state.running.value || state.tool.value === "look") this.framed = frame(this.framed);
    this.row = this.framed.corner[0] + this.framed.shape[0] / 2;
    this.column = this.framed.corner[1] + this.framed.shape[1] / 2;
    this.scale = this.fitting(this.framed);
    this.row -= buttonsHeight / 2 / this.scale;
  }

  private drawGrid(pen: CanvasRenderingContext2D, { corner, shape }: Box, palette: Palette): void {
    const line = this.scale < 24 ? 1 : 2;
    pen.fillStyle = palette.page;
    for (let row = 1; row < shape[0]; ++row) pen.fillRect(0, this.y(corner[0] + row) - line / 2, this.width, line);
    for (let column = 1; column < shape[1]; ++column) {
      pen.fillRect(this.x(corner[1] + column) - line / 2, 0, line, this.height);
    }
  }

  private drawMarks(pen: CanvasRenderingContext2D, { box, bytes }: Scene, palette: Palette): void {
    const [rows, columns] = box.shape;
    bytes.subarray(rows * columns * 4).forEach((marks, index) => {
      if ((marks & ~Marks.filled) === 0) return;
      pen.save();
      pen.translate(this.x(box.corner[1] + (index % columns)), this.y(box.corner[0] + Math.floor(index / columns)));
      pen.scale(this.scale / 24, this.scale / 24);
      drawCellMarks(pen, marks, palette);
      pen.restore();
    });
  }

  /** A cell of another plane gets a small, dotted outline. */
  private drawLit(pen: CanvasRenderingContext2D, palette: Palette): void {
    const width = clamp(this.scale / 10, 1.5, 4);
    for (const { at, colour } of litCells()) {
      const here = state.flat.value || at[2] === state.plane.value;
      const size = Math.max(here ? this.scale - width : this.scale / 2, 5);
      const outline = (style: string, lineWidth: number, dashes: number[]) => {
        Object.assign(pen, { strokeStyle: style, lineWidth }).setLineDash(dashes);
        pen.strokeRect(this.x(at[1] + 0.5) - size / 2, this.y(at[0] + 0.5) - size / 2, size, size);
      };
      outline(palette.page, width + 2, []);
      outline(colour, width, here ? [] : [width, width]);
    }
  }
}

/** In a square of side 24. */
function drawCellMarks(pen: CanvasRenderingContext2D, marks: number, palette: Palette): void {
  const site = marks & Marks.site;
  const glyph = glyphs[site];
  pen.fillStyle = pen.strokeStyle = (site ? palette.sites[site] : palette.outline) ?? "";
  pen.lineWidth = site ? 2.5 : 1.5;
  if (marks & Marks.filled && marks & (Marks.site | Marks.faint)) pen.strokeRect(2, 2, 20, 20);
  else if (glyph) pen.fill(glyph);
  const ring = (colour: string, radius: number) => {
    pen.beginPath();
    pen.arc(12, 12, radius, 0, 2 * Math.PI);
    pen.strokeStyle = palette.page;
    pen.lineWidth = 4.5;
    pen.stroke();
    pen.strokeStyle = colour;
    pen.lineWidth = 2.5;
    pen.stroke();
  };
  if (marks & Marks.copy) ring(palette.copy, 8);
  if (marks & Marks.newborn) ring(palette.newborn, 3);
  if (marks & Marks.died) ring(palette.died, 1.5);
}
