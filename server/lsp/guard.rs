//! Mends three things in tower-lsp: it catches no panic, hangs on `exit`, and refuses `params: null`.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use futures::FutureExt;
use futures::future::BoxFuture;
use tokio::sync::Notify;
use tower::Service;
use tower_lsp::jsonrpc::{Error, Request, Response};

#[derive(Default)]
pub struct Ending {
    pub exit: Notify,
    /// `exit` came without `shutdown`.
    pub is_abrupt: AtomicBool,
}

pub struct Guard<S> {
    inner: S,
    is_shut_down: bool,
    pub ending: Arc<Ending>,
}

impl<S> Guard<S> {
    pub fn new(inner: S) -> Self {
        Self { inner, is_shut_down: false, ending: Arc::default() }
    }
}

impl<S: Service<Request, Response = Option<Response>, Future: Send + 'static>> Service<Request> for Guard<S> {
    type Response = Option<Response>;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Self::Response, Self::Error>>;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), Self::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, mut request: Request) -> Self::Future {
        let id = request.id().cloned();
        match request.method() {
            "shutdown" => {
                self.is_shut_down = true;
                request = id
                    .clone()
                    .into_iter()
                    .fold(Request::build("shutdown"), |request, id| request.id(id))
                    .finish();
            }
            "exit" => {
                let ending = self.ending.clone();
                ending.is_abrupt.store(!self.is_shut_down, Ordering::Relaxed);
                return Box::pin(async move {
                    // Lets the answer to `shutdown` out first.
                    tokio::task::yield_now().await;
                    ending.exit.notify_one();
                    Ok(None)
                });
            }
            _ => {}
        }
        let answer = AssertUnwindSafe(self.inner.call(request)).catch_unwind();
        Box::pin(answer.map(|result| {
            result.unwrap_or_else(|_| Ok(id.map(|id| Response::from_error(id, Error::internal_error()))))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_only_its_own_request() {
        let handle = |request: Request| async move {
            assert_ne!(request.method(), "faulty");
            Ok::<_, ()>(request.id().map(|id| Response::from_ok(id.clone(), 1.into())))
        };
        let mut guard = Guard::new(tower::service_fn(handle));
        let mut ask = |method| {
            futures::executor::block_on(guard.call(Request::build(method).id(7).finish())).unwrap().unwrap()
        };
        assert_eq!(ask("faulty").error(), Some(&Error::internal_error()));
        assert!(ask("sound").is_ok());
    }
}
