import type { Area, Point } from '@bt-ecs/sim'

/** A 2D context that draws in metres. */
export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D

export const TURN = 2 * Math.PI

/** A pen on a canvas of its own, in pixels. The option keeps it out of the GPU, where it could be lost. */
export const createPen = (width: number, height: number) =>
  new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D

export function tracePolygon(pen: Pen, corners: readonly Point[]): void {
  pen.beginPath()
  for (const { x, y } of corners) pen.lineTo(x, y)
  pen.closePath()
}

export function fillPolygon(pen: Pen, corners: readonly Point[], style: string | CanvasPattern): void {
  tracePolygon(pen, corners)
  pen.fillStyle = style
  pen.fill()
}

export function traceCircle(pen: Pen, x: number, y: number, radius: number): void {
  pen.beginPath()
  pen.arc(x, y, radius, 0, TURN)
}

export function fillCircle(
  pen: Pen,
  x: number,
  y: number,
  radius: number,
  style: string | CanvasGradient,
): void {
  traceCircle(pen, x, y, radius)
  pen.fillStyle = style
  pen.fill()
}

export function fillBox(pen: Pen, x: number, y: number, width: number, height: number, style: string): void {
  pen.fillStyle = style
  pen.fillRect(x, y, width, height)
}

/** Strokes a path, by default the present one. */
export function stroke(pen: Pen, width: number, style: string, path?: Path2D): void {
  pen.lineWidth = width
  pen.strokeStyle = style
  if (path) pen.stroke(path)
  else pen.stroke()
}

/** A fill that fades out from a point. `rgb` is three numbers, as in `255 0 0`. */
export function fade(
  pen: Pen,
  x: number,
  y: number,
  radius: number,
  rgb: string,
  alpha: number,
): CanvasGradient {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius)
  gradient.addColorStop(0, `rgb(${rgb} / ${alpha})`)
  gradient.addColorStop(0.45, `rgb(${rgb} / ${alpha * 0.4})`)
  gradient.addColorStop(1, `rgb(${rgb} / 0)`)
  return gradient
}

/** Whether a disc may reach into an area. */
export const touches = (area: Area, x: number, y: number, radius: number): boolean =>
  x + radius > area.x &&
  x - radius < area.x + area.width &&
  y + radius > area.y &&
  y - radius < area.y + area.height
