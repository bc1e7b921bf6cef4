import { RefreshCw } from 'lucide-react'
import { useState, type JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import { useListCommands } from '../shared/useCommands'
import { number } from '../shared/format'
import { useScreenParams } from '../shared/navigation'
import { PeriodSelect } from '../shared/PeriodSelect'
import { keepInView } from '../shared/scrolling'
import { SearchField } from '../shared/SearchField'
import { Empty, Notice } from '../shared/States'
import { Tabs } from '../shared/Tabs'
import { refreshDocuments, useDocuments, type AssessedDocuments, type Assessment } from './api'
import { Score } from './Checklist'
import { DocumentPane } from './DocumentPane'
import { ExportRecords } from './ExportRecords'
import { Usage } from './Usage'

const TABS = { documents: 'Scores', tokens: 'Tokens', feedback: 'Feedback', cost: 'Model cost' }
const DEFAULT_PARAMS = { tab: 'documents' as keyof typeof TABS, days: 0, path: '' }

export function DocumentsScreen(): JSX.Element {
  const { params, open, replace } = useScreenParams('documents', DEFAULT_PARAMS)
  const { tab, days } = params
  const assessed = useDocuments()
  return (
    <div className="screen-main">
      <header className="toolbar">
        <h1>Documents</h1>
        <Tabs label="Documents" tabs={TABS} current={tab} onChange={(to) => open({ tab: to })} />
        <span className="spacer" />
        {tab !== 'documents' && <PeriodSelect days={days} onChange={(to) => replace({ days: to })} />}
        <ExportRecords />
        <button className="assess" title="Assess again" onClick={() => void refreshDocuments()}>
          <RefreshCw className={assessed.isFetching ? 'spin' : undefined} />
          {tab === 'documents' && 'Assess again'}
        </button>
      </header>
      {tab === 'documents' ? (
        <QueryResult query={assessed} what="the documents">
          {(data) => <Library assessed={data} />}
        </QueryResult>
      ) : (
        <Usage
          key={tab}
          tab={tab}
          days={days}
          stamp={assessed.dataUpdatedAt}
          documents={assessed.data?.documents ?? []}
        />
      )}
    </div>
  )
}

function Library({ assessed: { documents, problems } }: { assessed: AssessedDocuments }): JSX.Element {
  const { params, open, replace } = useScreenParams('documents', DEFAULT_PARAMS)
  const [search, setSearch] = useState('')
  const found = documents.filter(({ path, type }) =>
    `${path} ${type ?? ''}`.toLowerCase().includes(search.toLowerCase()),
  )
  const scored = found.filter(({ type }) => type)
  const others = found.filter(({ type }) => !type)
  const listed = [...scored, ...others]
  const current = documents.find(({ path }) => path === params.path)?.path ?? listed[0]?.path
  const paths = listed.map(({ path }) => path)
  useListCommands(paths, current, (path) => replace({ path }))
  if (documents.length + problems.length === 0) {
    return (
      <Empty title="No Markdown documents here">
        <p>Decision records, use cases, test plans and architecture documents are scored as they are on disk.</p>
      </Empty>
    )
  }
  const row = (assessment: Assessment): JSX.Element => {
    const { path, type } = assessment
    const cut = path.lastIndexOf('/') + 1
    return (
      <li key={path}>
        <button
          className="quiet"
          title={path}
          aria-current={path === current}
          ref={path === current ? keepInView : undefined}
          onClick={() => open({ path })}
        >
          <span className="clip">{path.slice(cut)}</span>
          <Score assessment={assessment} />
          <span className="byline muted">
            {type && <span className="tag">{type}</span>}
            <span className="clip">{path.slice(0, cut)}</span>
          </span>
        </button>
      </li>
    )
  }
  return (
    <div className="screen">
      <nav className="side first document-list" aria-label="Documents">
        <header>
          <SearchField label="Search documents" placeholder="Path or type" value={search} onChange={setSearch} />
        </header>
        {problems.slice(0, 3).map((problem) => (
          <Notice key={problem} tone="fair">
            {problem}
          </Notice>
        ))}
        <ul className="links">
          {scored.map(row)}
          {others.length > 0 && <li className="muted small more">Of no known type: {number(others.length)}</li>}
          {others.map(row)}
        </ul>
      </nav>
      {current && <DocumentPane key={current} path={current} />}
    </div>
  )
}
