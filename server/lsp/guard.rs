//! Wraps each message in a span, and makes up for two things in tower-lsp: it catches no panic, and it
//! refuses `shutdown` with `params: null`.

use std::panic::AssertUnwindSafe;
use std::task::{Context, Poll};

use futures::FutureExt;
use futures::future::BoxFuture;
use tower::Service;
use tower_lsp::jsonrpc::{Error, Request, Response};
use tracing::Instrument;

pub struct Guard<S>(pub S);

impl<S: Service<Request, Response = Option<Response>, Future: Send + 'static>> Service<Request> for Guard<S> {
    type Response = Option<Response>;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Self::Response, Self::Error>>;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), Self::Error>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, mut request: Request) -> Self::Future {
        let id = request.id().cloned();
        let span = match &id {
            Some(id) => tracing::debug_span!("request", method = request.method(), %id),
            None => tracing::debug_span!("notification", method = request.method()),
        };
        if request.method() == "shutdown"
            && let Some(id) = &id
        {
            request = Request::build("shutdown").id(id.clone()).finish();
        }
        let handling = AssertUnwindSafe(self.0.call(request)).catch_unwind();
        let answer = async move {
            match handling.await {
                Ok(response) => response,
                Err(_) => Ok(id.map(|id| Response::from_error(id, Error::internal_error()))),
            }
        };
        Box::pin(answer.instrument(span))
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;

    async fn handle(request: Request) -> Result<Option<Response>, ()> {
        assert_ne!(request.method(), "faulty");
        Ok(request.id().map(|id| Response::from_ok(id.clone(), 1.into())))
    }

    #[test]
    fn a_panic_fails_only_its_own_request() {
        let mut guard = Guard(tower::service_fn(handle));
        let mut ask = |method| block_on(guard.call(Request::build(method).id(7).finish())).unwrap().unwrap();
        assert_eq!(ask("faulty").error(), Some(&Error::internal_error()));
        assert!(ask("sound").is_ok());
    }
}
