import { X } from 'lucide-react'
import type { JSX, ReactNode } from 'react'
import { CommitLinks } from '../commits/CommitLinks'
import { count } from '../shared/format'
import { Plot } from '../shared/Plot'
import { QueryResult } from '../shared/QueryResult'
import { useFile, type FilePage, type MapFilter } from './api'

interface FilePaneProps {
  filter: MapFilter
  path: string
  /** With "", it closes the pane. */
  showFile: (path: string) => void
}

export function FilePane({ filter, path, showFile }: FilePaneProps): JSX.Element {
  const page = useFile(filter, path)
  return (
    <aside className="side" aria-label="File">
      <header>
        <h2>
          <code>{path}</code>
        </h2>
        <button className="quiet" aria-label="Close this file" onClick={() => showFile('')}>
          <X />
        </button>
      </header>
      <QueryResult query={page} what="the file">
        {(data) => <Details page={data} />}
      </QueryResult>
    </aside>
  )
}

function percent(share: number): string {
  return share < 0.01 ? 'under 1%' : `${Math.round(100 * share)}%`
}

function Details({ page: { file, facts, plot, changes } }: { page: FilePage }): JSX.Element {
  return (
    <div className="file-details" role="region" aria-label="About this file" tabIndex={0}>
      <p>
        {file?.hotspot && <span className="tag tone-poor">hotspot</span>} {facts}
      </p>
      {plot && <Plot plot={plot} />}
      <Part title="Functions that cost most">
        {file?.worstFunctions.map(({ name, line, why }) => (
          <li key={line}>
            <code>{name}</code>
            <div className="muted small">
              line {line}: {why}
            </div>
          </li>
        ))}
      </Part>
      <Part title="Who knows it, by three years’ work">
        {file?.authors.map(({ name, share, hasLeft }, i) => (
          <li key={i}>
            {name}{' '}
            <span className="muted small">
              {percent(share)}
              {hasLeft && ', no commit for half a year'}
            </span>
          </li>
        ))}
      </Part>
      <Part title="Files that change with it">
        {file?.coupledWith.map(({ path, share, changes: together }) => (
          <li key={path}>
            <code>{path}</code>{' '}
            <span className="muted small">
              {count(together, 'time')}, {percent(share)}
            </span>
          </li>
        ))}
      </Part>
      {changes.total > 0 && <h3>Its changes</h3>}
      <CommitLinks page={changes} />
    </div>
  )
}

function Part({ title, children = [] }: { title: string; children: ReactNode[] | undefined }): JSX.Element | null {
  if (children.length === 0) return null
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul>{children}</ul>
    </section>
  )
}
