// Five colours by height above the horizon, on the far plane.
(
    name: "SkyGradient",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "zenith", kind: Vector3()),
                (name: "high", kind: Vector3()),
                (name: "horizon", kind: Vector3()),
                (name: "low", kind: Vector3()),
                (name: "nadir", kind: Vector3()),
            ]),
            binding: 0,
        ),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 clipXyw;
                layout(location = 1) in vec3 vertexRay;
                layout(location = 2) in vec4 vertexUp;

                out vec3 ray;
                flat out vec3 up;

                void main() {
                    ray = vertexRay;
                    up = vertexUp.xyz;
                    gl_Position = clipXyw.xyzz;
                }
            "#,
            fragment_shader: r#"
                in vec3 ray;
                flat in vec3 up;

                out vec4 FragColor;

                void main() {
                    float height = dot(ray, up) * inversesqrt(dot(ray, ray));
                    bool above = height > 0.0;
                    // Softened at the horizon, which would otherwise show as a crease.
                    float away = sqrt(height * height + 0.0025) - 0.05;
                    float glow = max(1.0 - away * 2.0, 0.0);
                    vec3 colour = mix(
                        above ? properties.high : properties.low,
                        above ? properties.zenith : properties.nadir,
                        smoothstep(0.3, 0.95, away));
                    colour = mix(colour, properties.horizon, glow * glow);
                    vec3 light = colour * colour * (0.74 + 0.26 * colour);
                    // The frame has ten linear bits a channel, too few for a dark gradient without dither.
                    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
                    FragColor = vec4(light + dither / 1023.0, 1.0);
                }
            "#,
        ),
    ],
)
