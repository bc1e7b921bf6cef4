import { useMutation } from '@tanstack/react-query'
import { useState, type JSX } from 'react'
import { AgentSetup } from '../agents/AgentSetup'
import { useAgentsStatus, usePrune } from '../agents/api'
import { IngestProgress } from '../agents/IngestProgress'
import { Notice, Problem } from '../shared/States'
import type { SectionProps } from './ModelSettings'

const EMBEDDERS = {
  off: 'Off: search by words only',
  local: 'all-MiniLM-L6-v2 in Quorum itself (downloads 91 MB from Hugging Face; slow)',
  ollama: 'Ollama',
  'lm-studio': 'LM Studio',
  'openai-compatible': 'Another OpenAI-compatible server',
}

/** The server for agents, semantic search, and how long agents' runs are kept. */
export function MemorySettings({ values, field, save }: SectionProps): JSX.Element {
  const { data: status } = useAgentsStatus()
  const saving = useMutation({ mutationFn: ([key, value]: [string, string]) => save(key, value) })
  const pruning = usePrune()
  // Switching retention on deletes at once, so it is previewed first.
  const [confirming, setConfirming] = useState(false)
  const retain = (how: 'automatic' | 'manual'): void => {
    setConfirming(false)
    pruning.reset()
    saving.mutate(['transcripts.retention', how])
  }
  const confirm = (): void => {
    setConfirming(true)
    pruning.mutate(true)
  }
  const provider = values['embeddings.provider']
  const failure = saving.error ?? pruning.error
  const preview = pruning.data?.dryRun && pruning.data.snippets + pruning.data.patterns > 0
  return (
    <>
      <h2>Let an agent ask Quorum</h2>
      <p className="muted">
        Through <code>quorum mcp</code>, a coding agent can have its change reviewed, look up an error or a file’s
        history, and score a document. No model is asked.
      </p>
      <AgentSetup kind="server" />

      <h2>Search by meaning</h2>
      <label className="field">
        Embeddings for agents’ runs and for docs
        <select value={provider} onChange={(event) => saving.mutate(['embeddings.provider', event.target.value])}>
          {Object.entries(EMBEDDERS).map(([id, name]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {provider === 'local' && field('embeddings.directory', 'A folder that has the model already', 'Download it')}
      {provider !== 'local' && provider !== 'off' && (
        <>
          <Notice>Snippets, passages of docs and your searches are sent to this server, with secrets masked.</Notice>
          <div className="fields">
            {field('embeddings.baseUrl', 'Address of the embeddings server', 'Its usual one')}
            {field('embeddings.model', 'Embedding model')}
          </div>
        </>
      )}
      {status && <IngestProgress watcher={status.watcher} />}

      <h2>Keeping agents’ runs</h2>
      <label className="check">
        <input
          type="checkbox"
          checked={values['transcripts.retention'] === 'automatic'}
          onChange={(event) => (event.target.checked ? confirm() : retain('manual'))}
        />
        Each day, delete snippets older than 90 days, and failure patterns seen only once over 30 days ago
      </label>
      <div className="row">
        <button onClick={() => pruning.mutate(true)}>Preview what would go</button>
        {confirming && pruning.data && (
          <button className="primary" onClick={() => retain('automatic')}>
            Switch it on
          </button>
        )}
        {preview && !confirming && <button onClick={() => pruning.mutate(false)}>Delete these now</button>}
      </div>
      {pruning.data && <Notice>{pruning.data.summary}</Notice>}
      <Problem error={failure} />
    </>
  )
}
