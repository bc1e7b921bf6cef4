import type { JSX } from 'react'
import { Problem } from '../shared/States'
import { Table } from '../shared/Table'
import { useSettled } from '../shared/useSettled'
import { useRelatedDocs, type ModelRecord, type Review } from './api'

/** A model's card lists what its reviewers looked up; a built-in one, docs on the same subject. */
export function Sources({ review }: { review: Review }): JSX.Element {
  const { model } = review.view.card
  return model ? <Queries model={model} /> : <RelatedDocs id={review.id} />
}

function Queries({ model }: { model: ModelRecord }): JSX.Element {
  return (
    <Table
      head={['Reviewer', 'Looked for', 'In', 'Found', 'Relevance']}
      rows={model.queries.map((query) => [
        query.agentName,
        query.query,
        query.storeQueried,
        query.relevantFiles.join(', ') || 'nothing',
        query.foundResults ? query.averageRelevanceScore.toFixed(2) : '–',
      ])}
    />
  )
}

function RelatedDocs({ id }: { id: number }): JSX.Element {
  const lingered = useSettled(true, 500, false)
  const docs = useRelatedDocs(id, lingered)
  if (docs.isError) return <Problem error={docs.error} />
  if (!docs.data) return <p className="muted">Looking for related docs…</p>
  if (docs.data.length === 0) return <p className="muted">The repository had no docs on this subject at the time.</p>
  return (
    <>
      <p className="muted">Related docs, as they were at this change. The built-in reviewers do not read them.</p>
      {docs.data.map(({ file, line, text }) => (
        <details key={`${file}:${line}`} className="message">
          <summary>
            {file}:{line}
          </summary>
          <pre>{text}</pre>
        </details>
      ))}
    </>
  )
}
