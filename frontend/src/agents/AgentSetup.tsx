import './agents.css'
import { useState, type JSX } from 'react'
import { CopyButton } from '../shared/CopyButton'
import { useAgentsStatus } from './api'

/** The entry for an agent's settings that runs Quorum's hook, or its server. */
export function AgentSetup({ kind }: { kind: 'hook' | 'server' }): JSX.Element | null {
  const { data: status } = useAgentsStatus()
  const [chosen, setChosen] = useState('')
  const [recalls, setRecalls] = useState(false)
  const agent = status?.agents.find(({ id }) => id === chosen) ?? status?.installed[0] ?? status?.agents[0]
  if (!status || !agent) return null
  const canRecall = kind === 'hook' && agent.recallHook.text !== ''
  const setup = canRecall && recalls ? agent.recallHook : agent[kind]
  return (
    <div className="agent-setup">
      <div className="row">
        <select aria-label="Agent to set up" value={agent.id} onChange={(event) => setChosen(event.target.value)}>
          {status.agents.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <CopyButton text={setup.text}>Copy</CopyButton>
        {canRecall && (
          <label className="check">
            <input type="checkbox" checked={recalls} onChange={(event) => setRecalls(event.target.checked)} />
            When a call fails, hand the agent the known recovery
          </label>
        )}
      </div>
      <p className="muted">
        Add this to <code>{setup.file}</code>. Quorum does not change that file.
      </p>
      <pre>{setup.text}</pre>
    </div>
  )
}
