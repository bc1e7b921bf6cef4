import type { JSX } from 'react'
import type { Figure } from './api'

/** Large numbers in a row. */
export function Figures({ figures }: { figures: Pick<Figure, 'label' | 'value' | 'note'>[] }): JSX.Element {
  return (
    <dl className="figures">
      {figures.map(({ label, value, note }) => (
        <div key={label}>
          <dt className="muted small">{label}</dt>
          <dd>{value}</dd>
          <dd className="muted small">{note}</dd>
        </div>
      ))}
    </dl>
  )
}
