/** A ref that scrolls its element into the middle of the view. */
export const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'center' })

/** A ref that scrolls no further than it takes to show its element. */
export const keepInView = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' })
