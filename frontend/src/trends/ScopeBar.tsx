import { useState, type JSX } from 'react'
import type { service } from '../api'
import { TeamSelect } from '../people/TeamSelect'

const PERIODS = { '30d': 'Last 30 days', '3m': 'Last 3 months', '12m': 'Last 12 months', '': 'All time' }
const CUSTOM = 'custom'

export function engineLabel(engine: string): string {
  return { builtin: 'Built-in rules', imported: 'Imported' }[engine] ?? engine
}

interface ScopeBarProps {
  scope: service.Scope
  authors: string[]
  engines: string[]
  onChange: (scope: service.Scope) => void
}

export function ScopeBar({ scope, authors, engines, onChange }: ScopeBarProps): JSX.Element {
  const [typing, setTyping] = useState(false)
  const custom = typing || scope.until !== '' || !(scope.since in PERIODS)
  const input = (key: keyof service.Scope, label: string, placeholder: string): JSX.Element => (
    <input
      aria-label={label}
      placeholder={placeholder}
      spellCheck={false}
      value={scope[key]}
      onChange={(event) => onChange({ ...scope, [key]: event.target.value })}
    />
  )
  const select = (key: keyof service.Scope, label: string, options: [string, string][]): JSX.Element => (
    <select
      aria-label={label}
      value={scope[key]}
      onChange={(event) => onChange({ ...scope, [key]: event.target.value })}
    >
      {options.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  )
  return (
    <>
      <select
        aria-label="Period"
        value={custom ? CUSTOM : scope.since}
        onChange={({ target: { value } }) => {
          setTyping(value === CUSTOM)
          if (value !== CUSTOM) onChange({ ...scope, since: value, until: '' })
        }}
      >
        {Object.entries(PERIODS).map(([since, name]) => (
          <option key={since} value={since}>
            {name}
          </option>
        ))}
        <option value={CUSTOM}>Other dates…</option>
      </select>
      {custom && input('since', 'From', 'From YYYY-MM-DD')}
      {custom && input('until', 'To', 'To YYYY-MM-DD')}
      <TeamSelect value={scope.team} onChange={(team) => onChange({ ...scope, team, author: '' })} />
      {select('author', 'Author', [['', 'Everyone'], ...authors.map((name): [string, string] => [name, name])])}
      {input('path', 'Path', 'Folder, file or glob')}
      {select(
        'engine',
        'Scored by',
        [...new Set(['builtin', scope.engine, ...engines])].map((engine) => [engine, engineLabel(engine)]),
      )}
    </>
  )
}
