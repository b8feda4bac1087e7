//! What a build may leave out. `Cargo.toml` says how to add a feature.

/// The result of `$call` if the calling crate has `$feature`, and else an error that names the feature.
#[doc(hidden)]
#[macro_export]
macro_rules! with_feature {
    ($feature:literal, $call:expr) => {{
        #[cfg(feature = $feature)]
        let result = $call;
        #[cfg(not(feature = $feature))]
        let result = {
            let error = $crate::Error::bad(concat!("this needs the feature `", $feature, "`, which this build lacks"));
            Err(std::io::Error::other(error.help("build again with that Cargo feature, or with the defaults")).into())
        };
        result
    }};
}
