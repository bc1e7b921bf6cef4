import type { JSX } from 'react'
import { ChangeLink } from '../commits/ChangeLink'
import type { ChartPoint } from '../shared/api'
import { count } from '../shared/format'
import { Sentence } from '../shared/Sentence'
import type { WorkView } from './api'

/** What a person built and where, their largest and hardest changes, and how their work fared. */
export function Work({ work, onPick }: { work: WorkView; onPick: (pick: ChartPoint) => void }): JSX.Element {
  return (
    <div className="grid">
      <section className="work" aria-label="What they built">
        <h2>What they built</h2>
        <p>
          <Sentence>{work.summary}</Sentence>
        </p>
        {work.areas.map(({ name, pick, examples }) => (
          <div key={name}>
            <h3>
              <Sentence>{name}</Sentence>{' '}
              <button className="link small" onClick={() => onPick(pick)}>
                {pick.title}
              </button>
            </h3>
            {examples.rows.map((row) => (
              <p key={row.target.name}>
                <ChangeLink row={row} nameless />
              </p>
            ))}
          </div>
        ))}
      </section>
      <section className="work" aria-label="Their largest changes, and what followed">
        {work.notable.length > 0 && <h2>Largest and hardest</h2>}
        {work.notable.map(({ change, why }) => (
          <div key={change.target.name}>
            <ChangeLink row={change} nameless />
            <p className="muted small">{why}</p>
          </div>
        ))}
        {work.fared && <h2>How it fared</h2>}
        <p>
          <Sentence>{work.fared}</Sentence>{' '}
          {work.troubled.count > 0 && (
            <button className="link" onClick={() => onPick(work.troubled)}>
              Show {count(work.troubled.count, 'change')}
            </button>
          )}
        </p>
      </section>
    </div>
  )
}
