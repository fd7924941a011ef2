//! A new problem's manifest.

use crate::model::{Problem, Result, Settings};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value, value};

pub struct Blueprint<'a> {
    pub name: &'a str,
    pub title: Option<&'a str>,
    pub settings: Settings,
}

impl Blueprint<'_> {
    /// Built as TOML values, so that no title or URL can become anything but text.
    pub(super) fn manifest(&self) -> Result<String> {
        let site = Problem::site_of(&self.settings)?;
        let mut package = Table::new();
        package["name"] = value(self.name);
        package.extend(self.title.map(|title| ("description", title)));
        package["version"] = value("0.1.0");
        package["edition"] = value(site.editions[0]);
        package["publish"] = value(false);
        let mut text = document(&["package"], package);

        if let Some(cfg) = site.cfg {
            let known = Value::from(Array::from_iter([format!("cfg({cfg})")]));
            let lint =
                InlineTable::from_iter([("level", Value::from("warn")), ("check-cfg", known)]);
            text += &format!(
                "\n{}",
                document(&["lints", "rust"], Table::from_iter([("unexpected_cfgs", lint)]))
            );
        }
        // Last, so that a line added at the end is a setting.
        let settings = toml_edit::ser::to_document(&self.settings).unwrap_or_default();
        Ok(format!(
            "{text}\n{}",
            document(&["package", "metadata", "judge"], Table::from_iter(settings.iter()))
        ))
    }
}

fn document(path: &[&str], table: Table) -> String {
    let nest = |inner: Table, key: &&str| {
        let mut outer = Table::from_iter([(*key, Item::Table(inner))]);
        outer.set_implicit(true);
        outer
    };
    DocumentMut::from(path.iter().rev().fold(table, nest)).to_string()
}
