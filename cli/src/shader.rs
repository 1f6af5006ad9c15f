//! A shader's container, DXIL and SPIR-V properties.
pub fn json(_: &irlens_core::Analysis) -> std::io::Result<serde_json::Map<String, serde_json::Value>> {
    Ok(Default::default())
}
pub fn write(_: &irlens_core::Analysis, _: &mut crate::terminal::Output) -> std::io::Result<()> {
    Ok(())
}
