/**
 * A clock or a crash ended a run. That says nothing of the work, since another machine might have
 * finished, so it is never shown, stored or exported as a mark.
 */
export class NotGraded extends Error {}
