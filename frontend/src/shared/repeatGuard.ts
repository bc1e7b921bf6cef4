import type { Mutation } from '@tanstack/react-query'
import { queryClient } from './queries'

interface Press {
  label: string
  work: Mutation[]
}

/**
 * Keeps every button from acting twice: on a double click, under a held key, or while what it began is under way.
 * A button that is meant to be pressed again and again, such as Back, has the attribute `data-repeats`.
 */
export function guardAgainstRepeats(): void {
  const presses = new WeakMap<Element, Press>()
  let current: Press | undefined

  queryClient.getMutationCache().subscribe((event) => {
    if (event.type === 'added') current?.work.push(event.mutation as Mutation)
  })

  const isBusy = (button: Element): boolean => {
    const press = presses.get(button)
    // A button with a new label is a new offer, such as Cancel.
    return press?.label === button.textContent && press.work.some(({ state }) => state.status === 'pending')
  }

  const onClick = (event: MouseEvent): void => {
    const button = guardedButton(event)
    if (!button) return
    // The first click may have put another button under the pointer, so a second one is dropped wherever it lands.
    if (event.detail > 1 || isBusy(button)) {
      drop(event)
      return
    }
    current = { label: button.textContent, work: [] }
    presses.set(button, current)
    setTimeout(() => (current = undefined))
  }

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === 'Enter' && guardedButton(event)) drop(event)
  }

  addEventListener('click', onClick, { capture: true })
  addEventListener('keydown', onKeyDown, { capture: true })
}

function guardedButton({ target }: Event): Element | null {
  return target instanceof Element ? target.closest('button:not([data-repeats])') : null
}

function drop(event: Event): void {
  event.preventDefault()
  event.stopPropagation()
}
