/** A mistake in a flag, a config file or an input. Its message is shown as it is, with no stack trace. */
export class UserError extends Error {}
