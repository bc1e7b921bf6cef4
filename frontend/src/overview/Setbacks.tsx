import type { JSX } from 'react'
import { ChangeLink } from '../commits/ChangeLink'
import { ShortList } from '../shared/ShortList'
import type { OverviewPage } from './api'

export function Setbacks({ page: { setbacks } }: { page: OverviewPage }): JSX.Element {
  return (
    <section aria-label="What went wrong">
      <h2>What went wrong</h2>
      {setbacks.length === 0 && <p className="muted">Nothing was reverted, and no fix mended a recent change.</p>}
      <ShortList most={3}>
        {setbacks.map(({ change, verb, causes }) => (
          <li key={change.target.name}>
            <ChangeLink row={change} nameless />
            {causes.length === 0 && <p className="muted small cause">is a revert</p>}
            {causes.map((cause) => (
              <p key={cause.target.name} className="small cause">
                <span className="muted">{verb}</span> <ChangeLink row={cause} nameless />
              </p>
            ))}
          </li>
        ))}
      </ShortList>
    </section>
  )
}
