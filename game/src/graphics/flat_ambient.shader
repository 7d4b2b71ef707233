// The engine's ambient pass, for a scene that is lit by one colour. It looks the same, but reads no
// cube map and no depth. The resources have the names that the engine gives them.
(
    name: "FlatAmbient",

    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "bakedLightingTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (name: "normalTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 2),
        (name: "materialTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 3),
        (name: "brdfLUT", kind: Texture(kind: Sampler2D, fallback: White), binding: 4),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "worldViewProjection", kind: Matrix4()),
                (name: "invViewProj", kind: Matrix4()),
                (name: "ambientColor", kind: Vector4()),
                (name: "cameraPosition", kind: Vector3()),
                (name: "environmentLightingBrightness", kind: Float()),
            ]),
            binding: 0,
        ),
    ],

    passes: [
        (
            name: "Primary",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: None,
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: SrcAlpha, dfactor: OneMinusSrcAlpha, alpha_sfactor: SrcAlpha, alpha_dfactor: OneMinusSrcAlpha),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 1) in vec2 vertexTexCoord;

                out vec2 onScreen;
                out vec3 toEye;

                void main() {
                    onScreen = vertexTexCoord;
                    // Any depth will do, since only the direction is used.
                    toEye = properties.cameraPosition - S_UnProject(vec3(onScreen, 0.99), properties.invViewProj);
                    gl_Position = properties.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 onScreen;
                in vec3 toEye;

                out vec4 FragColor;

                void main() {
                    ivec2 pixel = ivec2(onScreen * vec2(textureSize(diffuseTexture, 0)));
                    vec4 ownLight = texelFetch(bakedLightingTexture, pixel, 0);
                    // Nothing was drawn here.
                    if (ownLight.a == 0.0) discard;
                    vec3 colour = S_SRGBToLinear(texelFetch(diffuseTexture, pixel, 0)).rgb;
                    vec3 normal = texelFetch(normalTexture, pixel, 0).xyz * 2.0 - 1.0;
                    vec3 surface = texelFetch(materialTexture, pixel, 0).rgb;
                    float metal = surface.x, roughness = surface.y, openness = surface.z;

                    float facing = clamp(dot(normal, toEye) * inversesqrt(dot(normal, normal) * dot(toEye, toEye)), 0.0, 1.0);
                    vec3 fresnel = S_FresnelSchlickRoughness(facing, mix(vec3(0.04), colour, metal), roughness);
                    vec2 lastTexel = vec2(textureSize(brdfLUT, 0) - 1);
                    vec2 response = texelFetch(brdfLUT, ivec2(vec2(facing, roughness) * lastTexel + 0.5), 0).rg;

                    vec3 ambient = properties.ambientColor.rgb;
                    vec3 light = ownLight.rgb + properties.environmentLightingBrightness * ambient;
                    vec3 scattered = light * colour * (1.0 - fresnel) * (1.0 - metal);
                    vec3 reflected = ambient * (fresnel * response.x + response.y);
                    FragColor = vec4((scattered + reflected) * openness, ownLight.a);
                }
            "#,
        ),
    ],
)
