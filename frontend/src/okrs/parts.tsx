import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react'
import type { JSX } from 'react'
import type { ChartPoint } from '../shared/api'
import { count } from '../shared/format'
import type { ResultProgress } from './api'

export function KindTag({ kind }: { kind: string }): JSX.Element {
  return kind === 'keep' ? (
    <span className="tag tone-good">a strength to keep</span>
  ) : (
    <span className="tag tone-fair">to improve</span>
  )
}

export function StatusTag({ result }: { result: ResultProgress | undefined }): JSX.Element {
  return <span className={`tag status tone-${result?.tone ?? 'neutral'}`}>{result?.status ?? 'waiting'}</span>
}

interface EvidenceProps {
  result: ResultProgress | undefined
  onPick: (pick: ChartPoint) => void
}

export function Evidence({ result, onPick }: EvidenceProps): JSX.Element | null {
  if (!result?.evidence.count) return null
  return (
    <button className="link" onClick={() => onPick(result.evidence)}>
      Evidence: {count(result.evidence.count, 'change')}
    </button>
  )
}

interface ReorderButtonsProps<T> {
  what: string
  items: T[]
  index: number
  onChange: (items: T[]) => void
}

/** Moves an item of a list up or down, or deletes it. */
export function ReorderButtons<T>({ what, items, index, onChange }: ReorderButtonsProps<T>): JSX.Element {
  const rest = items.filter((_, i) => i !== index)
  const moveTo = (at: number): void =>
    onChange([...rest.slice(0, at), ...items.slice(index, index + 1), ...rest.slice(at)])
  const button = (label: string, icon: JSX.Element, disabled: boolean, action: () => void): JSX.Element => (
    <button className="quiet" title={label} aria-label={label} disabled={disabled} onClick={action}>
      {icon}
    </button>
  )
  return (
    <span className="reorder">
      {button(`Move this ${what} up`, <ArrowUp />, index === 0, () => moveTo(index - 1))}
      {button(`Move this ${what} down`, <ArrowDown />, index === items.length - 1, () => moveTo(index + 1))}
      {button(`Delete this ${what}`, <Trash2 />, false, () => onChange(rest))}
    </span>
  )
}
