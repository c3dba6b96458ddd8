// The board in 3D, with three.js. As in the program's pictures, plane 1 is in front and row 1 at the top.

import {
  Box3,
  BoxGeometry,
  Color,
  ColorManagement,
  EdgesGeometry,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  LinearSRGBColorSpace,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene as Stage,
  Vector2,
  Vector3,
  Vector4,
  WebGLRenderer,
} from "three";
import { type Box, Marks, type Palette, type Position, type Scene, type Sight } from "../protocol";
import * as state from "../state";
import { cellMaterial, outlineMaterial, sheetMaterial } from "./materials";
import { aligned, frame, litCells, onBoard, perAxis, type View } from "./view";

// The palette's colours reach the screen as they are.
ColorManagement.enabled = false;

/** A larger board is drawn in blocks, so that a phone keeps up and a place fits in a byte. */
const mostBlocks = 300_000;
const mostBlocksAlong = 254;
const mostSitesOfAKind = 400;
const fieldOfView = 30;

/** A kind of site that is so common that it would hide the cells is left out, but for those on the cut. */
function withoutCommonSites(bytes: Scene["bytes"]): Scene["bytes"] {
  const counts = Array<number>(Marks.site + 1).fill(0);
  for (let last = 7; last < bytes.length; last += 8) {
    const site = (bytes[last] ?? 0) & Marks.site;
    if (site) counts[site] = (counts[site] ?? 0) + 1;
  }
  const cut = state.cut.value;
  let size = 0;
  for (let first = 0; first < bytes.length; first += 8) {
    let marks = bytes[first + 7] ?? 0;
    if ((counts[marks & Marks.site] ?? 0) > mostSitesOfAKind && !(cut && bytes[first + 2] === 0)) marks &= ~Marks.site;
    if (marks === 0) continue;
    bytes.copyWithin(size, first, first + 7);
    bytes[size + 7] = marks;
    size += 8;
  }
  return bytes.subarray(0, size);
}

export class CubeView implements View {
  private readonly renderer: WebGLRenderer;
  private readonly camera = new PerspectiveCamera(fieldOfView);
  /** Its units are cells from the frame's corner: x is the column, y the row and z the plane. */
  private readonly board = new Group();
  private readonly stage = new Stage().add(this.board);
  private readonly unit = new BoxGeometry().translate(0.5, 0.5, 0.5);
  private readonly cells = new Mesh(new InstancedBufferGeometry(), cellMaterial());
  private readonly edges = new LineSegments(new EdgesGeometry(this.unit), new LineBasicMaterial());
  private readonly sheet = new Mesh(this.unit, sheetMaterial());
  private readonly lit = new Group();
  private readonly outlines = new Map<string, ReturnType<typeof outlineMaterial>>();
  private azimuth = 0;
  private elevation = 0;
  private nearness = 1;
  private framed: Box = frame();
  private scene?: Scene;

  /** Undefined without WebGL. */
  static ifPossible(): CubeView | undefined {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { antialias: true });
    return context ? new CubeView(canvas, context) : undefined;
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.cells.frustumCulled = false;
    this.board.add(this.cells, this.edges, this.sheet, this.lit);
  }

  resize(width: number, height: number): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
  }

  fit(): void {
    this.azimuth = 35;
    this.elevation = 25;
    this.nearness = 1;
    this.framed = frame();
  }

  drag(right: number, down: number): void {
    this.azimuth -= right * 0.4;
    this.elevation = MathUtils.clamp(this.elevation + down * 0.4, -89, 89);
  }

  zoom(factor: number): void {
    this.nearness = MathUtils.clamp(this.nearness * factor, 0.5, 8);
  }

  sight(): Sight {
    if (state.running.value || state.tool.value === "look") this.framed = frame(this.framed);
    const { corner, shape } = this.framed;
    let side = 1;
    const blocks = (axis: 0 | 1 | 2) => Math.ceil(shape[axis] / side);
    while (blocks(0) * blocks(1) * blocks(2) > mostBlocks || Math.max(...shape) / side > mostBlocksAlong) side *= 2;
    const hidden = state.cut.value ? MathUtils.clamp(state.plane.value - corner[2], 0, shape[2]) : 0;
    const box: Box = {
      corner: [corner[0], corner[1], corner[2] + hidden],
      shape: [shape[0], shape[1], shape[2] - hidden],
    };
    return { kind: "cube", box: aligned(box, side), side };
  }

  show(scene: Scene): void {
    this.scene = { ...scene, bytes: withoutCommonSites(scene.bytes) };
    const blocks = new InstancedInterleavedBuffer(this.scene.bytes, 8);
    const geometry = new InstancedBufferGeometry();
    geometry.index = this.unit.index?.clone() ?? null;
    for (const name of ["position", "normal"]) geometry.setAttribute(name, this.unit.getAttribute(name).clone());
    geometry.setAttribute("place", new InterleavedBufferAttribute(blocks, 4, 0));
    geometry.setAttribute("look", new InterleavedBufferAttribute(blocks, 4, 4));
    geometry.instanceCount = blocks.count;
    this.cells.geometry.dispose();
    this.cells.geometry = geometry;
  }

  draw(): void {
    const palette = state.palette.value;
    if (!palette || !this.scene) return;
    const size = new Vector3(this.framed.shape[1], this.framed.shape[0], this.framed.shape[2]);
    const diagonal = size.length();
    this.board.scale.set(1, -1, -1).divideScalar(diagonal);
    this.board.position.copy(size).multiply(this.board.scale).divideScalar(-2);
    this.edges.scale.copy(size);
    this.edges.material.color.set(palette.line);
    this.edges.visible = !state.game.value?.endless;

    // The sheet lies behind the cut's cells, so that it veils the planes beyond.
    this.sheet.visible = state.cut.value;
    this.sheet.position.setZ(this.cutDepth() + 1);
    this.sheet.scale.copy(size).setZ(0.01);
    this.sheet.material.uniforms.sides = { value: size };
    this.sheet.material.uniforms.paper = { value: new Color(palette.dead) };
    this.sheet.material.uniforms.line = { value: new Color(palette.line) };

    this.placeCells(this.scene, palette);
    this.placeOutlines();
    this.aim();
    this.renderer.setClearColor(palette.page);
    this.renderer.render(this.stage, this.camera);
  }

  cellAt(x: number, y: number, onPlane: boolean): Position | null {
    const { clientWidth, clientHeight } = this.canvas;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.camera);
    const ray = caster.ray.applyMatrix4(this.board.matrixWorld.clone().invert());
    const block = onPlane ? null : this.firstBlock(ray);
    if (block || !state.cut.value) return block;
    const hit = ray.intersectPlane(new Plane(new Vector3(0, 0, -1), this.cutDepth() + 0.5), new Vector3());
    if (!hit) return null;
    const { corner } = this.framed;
    const at: Position = [corner[0] + Math.floor(hit.y), corner[1] + Math.floor(hit.x), state.plane.value];
    return onBoard(at) ? at : null;
  }

  private placeCells({ box, side }: Scene, palette: Palette): void {
    this.cells.position.copy(this.local(box.corner));
    this.cells.scale.setScalar(side);
    const marks = [palette.outline, ...palette.sites.slice(1), palette.copy, palette.newborn, palette.died];
    this.cells.material.uniforms.marks = { value: marks.map((colour) => new Color(colour)) };
    this.cells.material.uniforms.page = { value: new Color(palette.page) };
    const asked = state.explanation.value && side === 1 ? state.cursor.value : null;
    const focus = perAxis((axis) => (asked?.[axis] ?? 0) - box.corner[axis]);
    const game = state.game.value;
    this.cells.material.uniforms.focus = { value: new Vector4(...focus, asked ? 1 : 0) };
    this.cells.material.uniforms.period = { value: new Vector3(...(game?.values.edges === "wrap" ? game.shape : [])) };
  }

  private placeOutlines(): void {
    this.lit.clear();
    for (const { at, colour } of litCells()) {
      const material = this.outlines.get(colour) ?? outlineMaterial(colour);
      this.outlines.set(colour, material);
      const outline = new Mesh(this.unit, material);
      outline.position.copy(this.local(at));
      outline.renderOrder = this.lit.children.length + 1;
      this.lit.add(outline);
    }
  }

  private local(at: Position): Vector3 {
    const { corner } = this.framed;
    return new Vector3(at[1] - corner[1], at[0] - corner[0], at[2] - corner[2]);
  }

  private cutDepth(): number {
    return state.plane.value - this.framed.corner[2];
  }

  /** The board's diagonal is 1, and at first it just fits. */
  private aim(): void {
    const opening = Math.tan(MathUtils.degToRad(fieldOfView / 2)) * Math.min(this.camera.aspect, 1);
    const distance = 0.5 / opening;
    const [down, around] = [MathUtils.degToRad(90 - this.elevation), MathUtils.degToRad(this.azimuth)];
    this.camera.position.setFromSphericalCoords(distance, down, around);
    this.camera.lookAt(0, 0, 0);
    this.camera.zoom = this.nearness;
    this.camera.near = distance - 1;
    this.camera.far = distance + 1;
    this.camera.updateProjectionMatrix();
    this.cells.material.uniforms.middle = { value: distance };
  }

  private firstBlock(ray: Raycaster["ray"]): Position | null {
    if (!this.scene) return null;
    const { bytes, box, side } = this.scene;
    const [cube, hit] = [new Box3(), new Vector3()];
    let nearest = Number.POSITIVE_INFINITY;
    let found: Position | null = null;
    for (let first = 0; first < bytes.length; first += 8) {
      const at = perAxis((axis) => box.corner[axis] + (bytes[first + axis] ?? 0) * side);
      cube.min.copy(this.local(at));
      cube.max.copy(cube.min).addScalar(side);
      if (!((bytes[first + 7] ?? 0) & Marks.filled)) cube.expandByScalar(-0.3);
      if (!ray.intersectBox(cube, hit) || hit.distanceTo(ray.origin) >= nearest) continue;
      nearest = hit.distanceTo(ray.origin);
      found = at;
    }
    return found;
  }
}
