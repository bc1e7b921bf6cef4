import { useMutation } from '@tanstack/react-query'
import type { JSX } from 'react'
import {
  importBudget,
  listModels,
  renewPrices,
  saveKey,
  testConnection,
  useModelChoice,
  useRetrievalSummary,
} from '../model/api'
import { Field } from '../shared/Field'
import { count } from '../shared/format'
import { useTask } from '../shared/queries'
import { Notice, Problem } from '../shared/States'
import { Table } from '../shared/Table'
import { refreshSettings } from './api'

export interface SectionProps {
  values: Record<string, string>
  field: (key: string, label: string, placeholder?: string, suggestions?: string[]) => JSX.Element
  save: (key: string, value: string) => Promise<void>
}

export function ModelSettings({ values, field, save }: SectionProps): JSX.Element | null {
  const { data: choice } = useModelChoice()
  const models = useMutation({ mutationFn: listModels })
  const task = useTask<string>(refreshSettings)
  if (!choice) return null
  const provider = choice.providers.find(({ id }) => id === values['llm.provider'])

  const choose = async (id: string): Promise<string> => {
    // An address left over from another provider would be sent this one's key.
    await save('llm.baseUrl', '')
    await save('llm.provider', id)
    // The field only suggests, so a server that cannot be asked yet is no error.
    if (id !== 'builtin') models.mutate()
    return ''
  }
  const countModels = async (): Promise<string> =>
    `The server has ${count((await models.mutateAsync()).length, 'model')}; the Model field suggests them.`

  return (
    <>
      <label className="field">
        Provider
        <select value={provider?.id} onChange={({ target: { value } }) => task.mutate(() => choose(value))}>
          {choice.providers.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <Notice>{choice.disclosure}</Notice>
      {provider?.id !== 'builtin' && (
        <>
          <div className="fields">
            {field('llm.baseUrl', 'Address', provider?.baseUrl)}
            <Field
              secret
              label="API key"
              placeholder={choice.keySource ? `Read from ${choice.keySource}` : 'None'}
              value=""
              save={(key) =>
                saveKey(key)
                  .then(refreshSettings)
                  .then(() => models.mutate())
              }
            />
            {field('llm.model', 'Model', '', models.data)}
            {field('llm.prices', 'Prices, in dollars for a million tokens', 'my-model=1.25/10')}
            {field('llm.contextTokens', 'The model’s window, in tokens')}
            {field('llm.maxTokens', 'Longest reply, in tokens')}
            {field('budget.contextFraction', 'Share of the window for the prompt')}
            {field('llm.concurrency', 'Most calls at once')}
            {field('repository.pinnedFiles', 'Files in every prompt, in this repository', 'CONTRIBUTING.md')}
            {field('repository.note', 'A note to the reviewers, in this repository')}
          </div>
          <p className="muted">{choice.price}</p>
          <div className="row">
            <button onClick={() => task.mutate(countModels)}>List models</button>
            <button onClick={() => task.mutate(renewPrices)}>Renew prices</button>
            <button onClick={() => task.mutate(testConnection)}>Test connection</button>
            <button onClick={() => task.mutate(() => importBudget().then(() => ''))}>Import a budget…</button>
            {/^(a private|the system)/.test(choice.keySource) && (
              <button onClick={() => task.mutate(() => saveKey('').then(() => 'The key is removed.'))}>
                Remove the key
              </button>
            )}
          </div>
        </>
      )}
      <Problem error={task.error} />
      {task.isPending ? <p role="status">Working…</p> : task.data && <Notice>{task.data}</Notice>}
      <Retrieval />
    </>
  )
}

function Retrieval(): JSX.Element | null {
  const { data } = useRetrievalSummary()
  if (!data?.totalQueries) return null
  return (
    <details>
      <summary>
        How well the docs served the model’s reviewers (the gate {data.gatePassed ? 'passes' : 'does not pass'})
      </summary>
      <Table
        head={['Reviewer', 'Queries', 'Found docs', 'Mean relevance', 'Most cited']}
        rows={[...data.agents, { ...data.overall, agentName: 'All' }].map((stats) => [
          stats.agentName,
          stats.queriesExecuted,
          `${Math.round(100 * stats.documentationCoverage)}%`,
          stats.averageRelevance.toFixed(2),
          stats.relevantDocFiles.slice(0, 2).join(', '),
        ])}
      />
      {data.gaps.length > 0 && <p className="muted">Nothing was found on: {data.gaps.slice(-8).join('; ')}.</p>}
    </details>
  )
}
