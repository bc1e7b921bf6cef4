import { TrendingDown, TrendingUp } from 'lucide-react'
import type { JSX } from 'react'
import { linkTo } from '../shared/links'
import { useNavigation } from '../shared/navigation'
import { Sentence } from '../shared/Sentence'
import { ChangeLink } from '../commits/ChangeLink'
import { ShortList } from '../shared/ShortList'
import { count } from '../shared/format'
import type { OverviewPage } from './api'

export function Moved({ page: { moves, atRisk } }: { page: OverviewPage }): JSX.Element {
  const { open } = useNavigation()
  const files = moves.map(({ path, sentence, isBetter, changes }) => (
    <li key={sentence}>
      {isBetter ? <TrendingUp className="tone-good" /> : <TrendingDown className="tone-poor" />}{' '}
      <Sentence>{sentence}</Sentence>{' '}
      {path && (
        <button className="link small" onClick={() => open(linkTo.file(path))}>
          On the map
        </button>
      )}
      <details className="small cause">
        <summary className="muted">{count(changes.total, 'change')}</summary>
        {changes.rows.map((row) => (
          <p key={row.target.name}>
            <ChangeLink row={row} />
          </p>
        ))}
      </details>
    </li>
  ))
  const results = atRisk.map(({ owner, ownerKey, text, status, soFar }) => (
    <li key={ownerKey + text}>
      <span className={status === 'at risk' ? 'tag tone-fair' : 'tag tone-poor'}>{status}</span>{' '}
      <button className="link" onClick={() => open(linkTo.plan(ownerKey))}>
        {owner}
      </button>
      : <Sentence>{text}</Sentence>. {soFar && <span className="muted small">So far: {soFar}.</span>}
    </li>
  ))
  return (
    <section aria-label="What moved">
      <h2>What moved</h2>
      {files.length + results.length === 0 && (
        <p className="muted">No busy file’s health changed, and no key result is at risk.</p>
      )}
      <ShortList most={4}>{files}</ShortList>
      <ShortList most={4}>{results}</ShortList>
    </section>
  )
}
