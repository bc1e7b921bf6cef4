import { useState, type JSX } from 'react'

const CUSTOM = 'custom'

interface Dates {
  since: string
  until: string
}

interface DatesSelectProps {
  /** Names the usual periods, by their `since`. */
  periods: Record<string, string>
  value: Dates
  onChange: (dates: Dates) => void
}

/** Offers some periods that end today, and fields for any other. */
export function DatesSelect({ periods, value: { since, until }, onChange }: DatesSelectProps): JSX.Element {
  const [typing, setTyping] = useState(false)
  const custom = typing || until !== '' || !(since in periods)
  const input = (key: keyof Dates, label: string): JSX.Element => (
    <input
      aria-label={label}
      placeholder={`${label} YYYY-MM-DD`}
      spellCheck={false}
      value={{ since, until }[key]}
      onChange={(event) => onChange({ since, until, [key]: event.target.value })}
    />
  )
  return (
    <>
      <select
        aria-label="Period"
        value={custom ? CUSTOM : since}
        onChange={({ target: { value } }) => {
          setTyping(value === CUSTOM)
          if (value !== CUSTOM) onChange({ since: value, until: '' })
        }}
      >
        {Object.entries(periods).map(([start, name]) => (
          <option key={start} value={start}>
            {name}
          </option>
        ))}
        <option value={CUSTOM}>Other dates…</option>
      </select>
      {custom && input('since', 'From')}
      {custom && input('until', 'To')}
    </>
  )
}
