import { ArrowDown, Check, Undo2, type LucideIcon } from 'lucide-react'
import type { JSX, MouseEvent, ReactNode } from 'react'
import { Sentence } from '../shared/Sentence'
import type { ExaminationData } from './api'
import { Avatar } from './Avatar'
import { Excerpt } from './Excerpt'
import { PlaceLink } from './places'

const ICONS: Partial<Record<string, LucideIcon>> = { upheld: Check, lowered: ArrowDown, withdrawn: Undo2 }

interface ExaminationProps {
  examination: ExaminationData
  /** The name of the reviewer who made the finding. */
  finder: string | undefined
}

/** One finding on trial: the claim, what a second reviewer found, and the ruling. */
export function Examination({ examination, finder }: ExaminationProps): JSX.Element {
  const { finding, ruling, tone, effect, role, examiner, text } = examination
  const Icon = ICONS[ruling] ?? Check
  return (
    <li className="examination" data-finding={finding.id} data-ruling={ruling} tabIndex={-1}>
      <div className={`ruling tone-${tone}`}>
        <strong>
          <Icon /> {ruling}
        </strong>
        <span>{effect}</span>
        <PlaceLink place={finding} short />
      </div>
      <div className="turn">
        <Avatar reviewer={finding.agentRole} />
        <div>
          <strong>{finder}</strong> <span className="muted small">found</span>
          <p className={ruling === 'withdrawn' ? 'muted' : undefined}>
            <Sentence>{finding.message}</Sentence>
          </p>
        </div>
      </div>
      <div className="turn">
        <Avatar reviewer={role} />
        <div>
          <strong>{examiner}</strong> <span className="muted small">examined it</span>
          <p>
            <Sentence>{text}</Sentence>
          </p>
          <Evidence examination={examination} />
        </div>
      </div>
    </li>
  )
}

function Evidence({ examination }: { examination: ExaminationData }): JSX.Element | null {
  const { evidence, inChange, tone } = examination
  if (!evidence) return null
  return (
    <figure className={`evidence tone-${tone}`}>
      <figcaption className="finding-head">
        {inChange ? (
          <PlaceLink place={evidence} />
        ) : (
          <>
            <code>{evidence.line > 0 ? `${evidence.file}:${evidence.line}` : evidence.file}</code>
            <span className="muted small">not part of this change</span>
          </>
        )}
      </figcaption>
      <Excerpt of={evidence} />
    </figure>
  )
}

type Sought = { finding: number } | { ruling: string }

/** Leads to a finding's examination, or to the first one with a ruling. */
export function ExaminationLink({ to, children }: { to: Sought; children: ReactNode }): JSX.Element {
  const selector = 'finding' in to ? `[data-finding='${to.finding}']` : `[data-ruling='${to.ruling}']`
  const show = (event: MouseEvent<HTMLElement>): void => {
    const examination = event.currentTarget.closest('article')?.querySelector<HTMLElement>(selector)
    examination?.focus({ preventScroll: true })
    examination?.scrollIntoView({ block: 'center' })
  }
  return (
    <button className="link small" title="Show the cross-examination" onClick={show}>
      {children}
    </button>
  )
}
