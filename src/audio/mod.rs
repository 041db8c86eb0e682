//! Events in, OpenAL voices out.
