// How the cube's cells, cut and outlines are shaded. Each is drawn on a cube from 0 to 1.

import { Color, DoubleSide, ShaderMaterial } from "three";
import { Marks } from "../protocol";

/** How far a point of the cube's surface is from the nearest edge. */
const toEdge = `
  float toEdge(vec3 point) {
    vec3 gap = min(point, 1.0 - point);
    return gap.x + gap.y + gap.z - min(gap.x, min(gap.y, gap.z)) - max(gap.x, max(gap.y, gap.z));
  }`;

const plainVertex = `
  varying vec3 point;
  void main() {
    point = position;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

/**
 * An instance for each block of a Scene. A cell's rim has the colour of its mark, and far cells fade into the page.
 * If `focus.w` is set, all but the cells around that place shrink and fade, so that those can be seen.
 */
export function cellMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    vertexShader: `
      attribute vec4 place;
      attribute vec4 look;
      uniform vec3 marks[9];
      uniform vec3 page;
      uniform float middle;
      uniform vec4 focus;
      uniform vec3 period;
      varying vec3 point;
      varying vec3 face;
      varying vec3 rim;
      void main() {
        point = position;
        vec3 apart = abs(place.xyz - focus.xyz);
        bool aside = focus.w > 0.0 && any(greaterThan(min(apart, abs(period - apart)), vec3(1.5)));
        float size = place.w / 255.0 * (aside ? 0.5 : 1.0);
        vec4 seen = modelViewMatrix * vec4(place.yxz + 0.5 + (position - 0.5) * size, 1.0);
        gl_Position = projectionMatrix * seen;

        int bits = int(look.a);
        int mark = (bits & ${Marks.died}) != 0 ? 8 : (bits & ${Marks.newborn}) != 0 ? 7
                 : (bits & ${Marks.copy}) != 0 ? 6 : bits & ${Marks.site};
        float light = 0.72 + 0.32 * dot(normalize(normalMatrix * normal), normalize(vec3(-0.35, 0.75, 0.55)));
        float haze = aside ? 0.55 : 0.35 * smoothstep(-0.15, 0.5, -seen.z - middle);
        face = look.rgb / 255.0 * light;
        rim = mark > 0 ? marks[mark] : (bits & ${Marks.faint}) != 0 ? mix(face, marks[0], 0.35) : face * 0.72;
        face = mix(face, page, haze);
        rim = mix(rim, page, haze);
      }`,
    fragmentShader: `${toEdge}
      varying vec3 point;
      varying vec3 face;
      varying vec3 rim;
      void main() {
        float gap = toEdge(point);
        float blur = fwidth(gap);
        gl_FragColor = vec4(mix(rim, face, smoothstep(0.06 - blur, 0.06 + blur, gap)), 1.0);
      }`,
  });
}

/** Squared paper, which loses its lines when they are too close to tell apart. */
export function sheetMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    vertexShader: plainVertex,
    fragmentShader: `
      uniform vec3 sides;
      uniform vec3 paper;
      uniform vec3 line;
      varying vec3 point;
      void main() {
        vec2 cell = point.xy * sides.xy;
        vec2 pixel = fwidth(cell);
        vec2 gap = abs(fract(cell - 0.5) - 0.5) / pixel;
        float ink = (1.0 - min(min(gap.x, gap.y), 1.0)) * (1.0 - smoothstep(0.15, 0.4, max(pixel.x, pixel.y)));
        gl_FragColor = vec4(mix(paper, line, ink), 0.7 + 0.3 * ink);
      }`,
  });
}

/** A cube's edges, seen through whatever is in front. */
export function outlineMaterial(colour: string): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true,
    depthTest: false,
    side: DoubleSide,
    uniforms: { colour: { value: new Color(colour) } },
    vertexShader: plainVertex,
    fragmentShader: `${toEdge}
      uniform vec3 colour;
      varying vec3 point;
      void main() {
        float gap = toEdge(point);
        gl_FragColor = vec4(colour, max(1.0 - smoothstep(1.0, 2.0, gap / fwidth(gap)), 0.1));
      }`,
  });
}
