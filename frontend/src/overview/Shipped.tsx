import type { JSX } from 'react'
import { ChangeLink } from '../commits/ChangeLink'
import { Sentence } from '../shared/Sentence'
import { ShortList } from '../shared/ShortList'
import type { OverviewPage } from './api'

export function Shipped({ page: { shipped } }: { page: OverviewPage }): JSX.Element {
  return (
    <section aria-label="What shipped">
      <h2>What shipped</h2>
      <ShortList most={8}>
        {shipped.map(({ name, kinds, changes }) => (
          <li key={name}>
            <h3>
              <Sentence>{name}</Sentence> <span className="muted small">{kinds}</span>
            </h3>
            <ShortList most={3}>
              {changes.rows.map((row) => (
                <li key={row.target.name}>
                  {row.kind && <span className="tag">{row.kind}</span>} <ChangeLink row={row} />
                </li>
              ))}
            </ShortList>
          </li>
        ))}
      </ShortList>
    </section>
  )
}
