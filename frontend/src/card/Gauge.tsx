import type { JSX } from 'react'

const RADIUS = 27
const CIRCUMFERENCE = 2 * Math.PI * RADIUS

/** A ring filled from 0 to 1, round a value. Its colour comes from the nearest tone. */
export function Gauge({ fill, children }: { fill: number; children: string }): JSX.Element {
  return (
    <span className="gauge">
      <svg viewBox="0 0 60 60" aria-hidden>
        <circle className="track" cx={30} cy={30} r={RADIUS} />
        {fill > 0 && <circle cx={30} cy={30} r={RADIUS} strokeDasharray={`${fill * CIRCUMFERENCE} ${CIRCUMFERENCE}`} />}
      </svg>
      <span className={children.length > 4 ? 'long' : undefined}>{children}</span>
    </span>
  )
}
