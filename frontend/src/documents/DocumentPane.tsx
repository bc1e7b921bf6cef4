import { useState, type JSX } from 'react'
import { QueryResult } from '../shared/QueryResult'
import { count } from '../shared/format'
import { Plot } from '../shared/Plot'
import { Prose } from '../shared/Prose'
import { reveal } from '../shared/scrolling'
import { Notice, Problem } from '../shared/States'
import { useSettled } from '../shared/useSettled'
import { useDocument, useDocumentHistory, useDocumentPreview, useSavePattern, type DocumentBlock } from './api'
import { Checklist, Score } from './Checklist'

const STARTER = `{
  "id": "runbook",
  "required": [
    {
      "pattern": "(?i)^#+ Steps",
      "description": "The steps"
    }
  ],
  "recommended": [],
  "antipatterns": [
    {
      "pattern": "TBD",
      "description": "A placeholder",
      "weight": 0.05
    }
  ]
}
`

// A draft outlives the choice of a document, so that it can be tried on several.
let keptDraft: string | undefined

export function DocumentPane({ path }: { path: string }): JSX.Element {
  const [type, setType] = useState('')
  const [typed, setTyped] = useState(keptDraft)
  const [line, setLine] = useState<number>()
  const draft = useSettled(typed, 300) ?? ''
  const page = useDocument(path, type)
  const history = useDocumentHistory(path, type)
  const preview = useDocumentPreview(path, type, draft)
  const edit = (source: string | undefined): void => setTyped(keep(source))

  return (
    <QueryResult query={page} what="the document">
      {({ assessment: own, blocks, types, source }) => {
        const assessment = (typed && preview.data?.assessment) || own
        const { tokens, thresholdStatus, recommendations } = assessment
        return (
          <div className={typed === undefined ? 'document' : 'document editing'}>
            <Rendered blocks={blocks} line={line} />
            <aside aria-label="Checklist">
              <div className="row">
                {assessment.grade ? <Score assessment={assessment} /> : <span className="muted">Not scored</span>}
                <span className="spacer" />
                <select
                  aria-label="Score as"
                  value={type || (own.type ?? '')}
                  disabled={typed !== undefined}
                  onChange={(event) => setType(event.target.value)}
                >
                  {!type && !own.type && <option value="">Try a type…</option>}
                  {types.map((id) => (
                    <option key={id}>{id}</option>
                  ))}
                </select>
              </div>
              {typed !== undefined && <PatternEditor source={typed} problem={preview.error} onChange={edit} />}
              <Checklist assessment={assessment} showLine={setLine} />
              {assessment.grade && (
                <p className="muted small">This checks for sections, not for whether what they say is right.</p>
              )}
              <p className="muted small">
                {count(tokens.totalTokens, 'token')} on {count(tokens.nonBlankLines, 'line')}: {tokens.tokensPerLine} a
                line, which is rated {thresholdStatus}. {recommendations.join(' ')}
              </p>
              {typed === undefined && history.data && <Plot plot={history.data} />}
              {typed === undefined && (
                <button className="link" onClick={() => edit(source || STARTER)}>
                  {source ? 'Edit this pattern' : 'Write a pattern of your own'}
                </button>
              )}
            </aside>
          </div>
        )
      }}
    </QueryResult>
  )
}

function keep(source: string | undefined): string | undefined {
  keptDraft = source
  return source
}

function Rendered({ blocks, line }: { blocks: DocumentBlock[]; line: number | undefined }): JSX.Element {
  const current = line === undefined ? -1 : blocks.filter((block) => block.line <= line).length - 1
  return (
    <article className="rendered" aria-label="Document" tabIndex={0}>
      {blocks.map(({ html }, i) => (
        // Go renders it with no raw HTML, link or image.
        <div
          key={i}
          aria-current={i === current}
          ref={i === current ? reveal : undefined}
          dangerouslySetInnerHTML={{ __html: html }}
        />
      ))}
    </article>
  )
}

interface PatternEditorProps {
  source: string
  problem: unknown
  onChange: (source: string | undefined) => void
}

function PatternEditor({ source, problem, onChange }: PatternEditorProps): JSX.Element {
  const saving = useSavePattern()
  const isSaved = saving.isSuccess && saving.variables === source
  const failure = problem ?? saving.error
  return (
    <>
      <Prose label="Pattern" className="pattern" value={source} onChange={onChange} />
      {failure ? <Problem error={failure} /> : isSaved && <Notice>{saving.data}</Notice>}
      <p className="muted small">
        It applies to documents whose name or folder has its id. A repository’s own pattern with that id goes first.
      </p>
      <div className="row">
        <button className="primary" disabled={isSaved || saving.isPending} onClick={() => saving.mutate(source)}>
          Save the pattern
        </button>
        <button onClick={() => onChange(undefined)}>{isSaved ? 'Done' : 'Discard'}</button>
      </div>
    </>
  )
}
